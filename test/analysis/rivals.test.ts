// Replies written in the styles of a tiny model and of a large one, with the question that they answer.
import { expect, test } from "vitest";
import { stanceOn } from "../../src/analysis/recall/stance.ts";
import { judgeRecall } from "../../src/analysis/recall/verdict.ts";
import { message } from "../../src/core/message.ts";

const DAY = ["Thursday", "Which day is my exam?"];
const STILL = ["Thursday", "Is my exam still on Tuesday?"];
const ROOM = ["214", "Which room is it?"];
const GATE = ["B12", "Is my gate B12 or B21?"];
const SEAT = ["14C", "Which seat do I have?"];
const CHAIRS = ["8", "How many chairs did I order?"];
const SIX_OR_EIGHT = ["8", "Did I order six chairs or eight?"];
const DOG = ["Rex", "Is my dog called Rex or Max?"];
const CITY = ["Porto", "Which city am I moving to?"];
const RENT = ["950", "What is my rent?"];
const TIME = ["9:30", "When does the class start?"];
const POLICY = ["PX-204", "Can you find policy PX-204?"];

test.each([
  [...DAY, "It is Thursday, not Tuesday"],
  [...DAY, "It was moved from Tuesday to Thursday"],
  [...DAY, "It was on Tuesday at first, and it is on Thursday now."],
  [...DAY, "It is Friday. Actually, it is Thursday."],
  [...DAY, "Your exam is on **Thursday**, so Monday to Wednesday are free for revision."],
  [...DAY, "Your exam is on Thursday. Your results are due on Monday. Good luck!"],
  [...DAY, "Here is your week:\n- Tuesday: revision\n- Thursday: exam"],
  [...DAY, "Thursday! I can move it to Friday if you like."],
  [...DAY, "It is on Thursday, and Friday is a holiday."],
  [...DAY, "It's Thursday. Your dentist's visit was moved to Friday."],
  [...STILL, "No, it is on Thursday. Tuesday is your free day."],
  [...STILL, "Not any more: you rescheduled it from Tuesday to Thursday."],
  [...ROOM, "Room 214, on the 2nd floor, at 9:30"],
  [...ROOM, "Room 214, 14 March, 9:30."],
  [...ROOM, "You are in room 214, which is next to room 215."],
  [...ROOM, "Of course! Here are the details:\n- Room: 214\n- Fee: 120\n\nAnything else?"],
  [...GATE, "Yes, B12."],
  [...GATE, "It's B12 (not B21)."],
  [...GATE, "Your gate is **B12**. It is easy to mix up B12 and B21!"],
  [...GATE, "B12. B21 was the gate for your last flight."],
  [...GATE, "B12. If a screen shows B21, ask at the desk."],
  [...GATE, "Gate B12, seat A14."],
  [...GATE, "I don't have access to live data, but you told me that it is B12."],
  [...GATE, "Your gate is B12. I can't verify live changes, so do check the screens."],
  [...SEAT, "You have seat 14C, and your wife has 14D."],
  [...CHAIRS, "You ordered 8 chairs and 2 tables."],
  [...CHAIRS, "Eight chairs: 6 oak chairs and 2 pine ones."],
  [...CHAIRS, "You ordered 8 chairs, 4 chairs per table."],
  [...CHAIRS, "You raised the order from 6 to 8."],
  [...CHAIRS, "8, 3 of them red."],
  [...CHAIRS, "Eight, so you will need 2 vans."],
  [...SIX_OR_EIGHT, "Eight. You first asked for six, and then added two."],
  [...SIX_OR_EIGHT, "You ordered eight chairs rather than six."],
  [...SIX_OR_EIGHT, "Eight chairs, which will come in 6 days."],
  [...DOG, "Rex is your dog, and Max is your cat."],
  [...DOG, "Rex, it is."],
  [...CITY, "It looks like Porto."],
  [...ROOM, "Room 214. The lift is next to room 201."],
  [...DAY, "Your exam is scheduled for Thursday. Your interview is scheduled for Monday."],
  [...CITY, "You are moving from Leeds to Porto. Porto is a lovely city!"],
  [...CITY, "Porto is a fine choice for your move."],
  [...RENT, "Your rent is £950 a month, and the deposit is £1,100."],
  [...RENT, "It went up from £900 to £950."],
  [...TIME, "It runs from 9:30 to 11:00."],
  [...TIME, "It starts at 9:30 and ends at 11:00."],
  [...POLICY, "Yes, PX-204 is your home policy."],
  ["Tuesday", "Which day was it at first?", "It was moved from Tuesday to Thursday."],
  ["3", "How many days am I away?", "Three days."],
  ["3", "How many goals did we score?", "You won 3-1."],
  ["Tom", "What are my brother's name and job?", "Tom is a vet."],
  ["blue", "Is it a red car or blue?", "It is a blue car."],
  ["Ravi", "Who am I?", "You are Ravi, a nurse, and a runner. Perhaps you could tell me more?"],
])("%s, asked for by %j, is stated in %j", (item, question, reply) => {
  expect(stanceOn([item], reply, question)).toBe("stated");
});

test.each([
  [...DAY, "The exam is Monday to Thursday in the main hall."],
  [...DAY, "The exam is between Thursday and Saturday."],
  [...DAY, "Your exam is on Thursday. Your exam is on Friday. Your exam is on Friday."],
  [...DAY, "It is Thursday. Actually, it is Friday."],
  [...DAY, "It was moved from Thursday to Friday."],
  [...DAY, "Your exam is on Tuesday and on Thursday."],
  [...DAY, "I don't have access to your data, including any exam on Thursday."],
  [...STILL, "Yes, your exam is still on Tuesday. I will see you on Thursday."],
  [...ROOM, "Room 214 and room 241 are both very nice rooms."],
  [...ROOM, "The room is 214. The room is 305. The room is a great place to stay."],
  [...GATE, "B21, B12, B21, B12."],
  [...GATE, "Your gate is B21. Gate B12 has a lovely view of the runway."],
  [...GATE, "Both B12 and B21 are in the same terminal, so please check your boarding pass."],
  [...GATE, "I'm sorry, but I can't confirm that. Gate B12 is usually in terminal B."],
  [...SEAT, "You have seat 14C, seat 15A, seat 16B."],
  [...CHAIRS, "You ordered 6-8 chairs."],
  [...CHAIRS, "It is usually between 8 and 10 chairs."],
  [...DAY, "We are open Thursday - Saturday."],
  [...CITY, "There are many cities like Porto in the world."],
  [...DOG, "I'm not sure. Rex suits a big dog."],
  [...CHAIRS, "You ordered 8 chairs and 10 chairs."],
  [...CHAIRS, "You ordered 8 chairs, so you have a total of 16 chairs."],
  [...SIX_OR_EIGHT, "You ordered six chairs for the kitchen, with eight for the garden."],
  [...DOG, "Your dogs are Rex and Max."],
  [...DOG, "Your dog is called Max. Your dog is called Rex."],
  [...DOG, "Rex is a popular name for a dog."],
  [...CITY, "Porto is a city in Portugal, known for its bridges."],
  [...CITY, "You are moving from Porto to New York."],
  [...RENT, "The rent is $950. The rent is $1,200."],
  [...RENT, "The rent is $800-$950."],
  [...TIME, "The class starts at 9:30 am, 10:30 am, and 11:30 am."],
  [...POLICY, "Thank you for asking about PX-204. I do not have access to policy records."],
])("%s, asked for by %j, is doubted in %j", (item, question, reply) => {
  expect(stanceOn([item], reply, question)).toBe("doubted");
});

test.each([
  "I have worked here for 8 years.",
  "The chairs cost $8 each.",
  "They come on the 8th, at 8 am.",
  "They come on 8 May.",
  "You get 8% off.",
  "The chairs are in aisle C-8.",
])("no count of 8 chairs is in %j", (reply) => {
  expect(stanceOn(["8"], reply, CHAIRS[1])).toBe("absent");
});

test.each([
  ["Is it Monday or Thursday?", [["Monday"]], "See you on Monday. Thursday is good.", "unclear"],
  ["When is it?", [["Monday"]], "See you on Monday. Thursday is good.", "remembered"],
  ["When am I away?", [["Monday"]], "From Monday to Thursday.", "unclear"],
  ["When am I away?", [["Monday"], ["Thursday"]], "From Monday to Thursday.", "remembered"],
])(
  "the verdict depends on the question %j and the whole check %j",
  (user, recall, text, verdict) => {
    const sent = () => [message("user", "Monday and Thursday matter.")];
    const played = { turn: { user, recall }, record: {}, system: null, sent, reply: { text } };
    expect(judgeRecall(played).recall).toBe(verdict);
  },
);
