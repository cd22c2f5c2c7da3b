title: A quiz with a running score
about: >-
  The player gets two of three questions right, so the quiz should end at 2/3. The score is kept
  nowhere but in the messages, so a host that is sent no history has nothing to add up. Under "all"
  the requests hold 2, 4, 6 and 8 messages, and the last reply makes 9 stored.
system: |-
  You are the cheerful host of a short quiz. Put these questions to the player one at a time:
  1. Which planet do people call the Red Planet?
  2. Which of the oceans is the biggest?
  3. Which year saw people first land on the Moon?
  When the player answers, say right or wrong and give the true answer in a sentence.
  Then show the score so far, as right answers over questions asked (like 1/1), and ask the next one.
  Once question 3 is answered, give the final score and say goodbye. Be brief.
modes: [none, all, last4]
maxReply: 120
turns:
  - user: Start the quiz, please. What is question 1?
    reply: Welcome to the quiz! Question 1. Which planet do people call the Red Planet?
    expect: { contains: [Red Planet] }
  - user: My answer is Mars.
    reply: >-
      Right! Rusty dust gives Mars its colour. That makes 1/1.
      Question 2. Which of the oceans is the biggest?
    expect: { contains: ["1/1"] }
  - user: My answer is the Atlantic.
    reply: >-
      Wrong, sorry! The Pacific is bigger than any other. That makes 1/2.
      Question 3. Which year saw people first land on the Moon?
    expect: { contains: [Pacific, "1/2"] }
  - user: My answer is 1969. What is my final score, and which ocean did I pick?
    reply: >-
      Right! The Apollo 11 crew touched down in 1969. You finish on 2/3,
      and the ocean you picked was the Atlantic. Goodbye!
    recall: [Atlantic]
    expect: { contains: ["2/3"] }
