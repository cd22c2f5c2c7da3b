title: Two users, one bot
about: >-
  Alice and Bob take turns with the same bot, and each has a separate history. So "all" sends 1, 1
  and 3 messages: Bob starts from nothing, and Alice's second request holds her own first exchange
  and none of his.
modes: [none, all]
maxReply: 80
turns:
  - session: alice
    user: Hi there, my name is Alice. Please say hello to me.
    reply: Hello, Alice. What can I do for you?
  - session: bob
    user: Hi there, my name is Bob. Please say hello to me.
    reply: Hello, Bob. What can I do for you?
    expect: { excludes: [Alice] }
  - session: alice
    user: What did I say my name was?
    reply: You said that your name is Alice.
    recall: [Alice]
    expect: { excludes: [Bob] }
