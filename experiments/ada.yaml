title: How many messages does the model get?
about: >-
  With no system message, a bot that keeps its history sends 1, 3 and 5 messages, because each turn
  adds a reply and a question. One-shot calls, which is "none", send 1, 1 and 1. Ada never names a
  colour, so no mode can supply the answer to turn 3.
modes: [none, all]
maxReply: 80
turns:
  - user: Hi there, my name is Ada. Please say hello to me.
    reply: Hello Ada, it is nice to meet you.
  - user: What did I say my name was?
    reply: You said that your name is Ada.
    recall: [Ada]
  - user: Which colour do I like best?
    reply: You have not told me that yet.
