title: A request has no state
about: >-
  One request states a fact, and the next asks for it. Nothing carries over between requests, so
  under "none" the question arrives alone and can only be guessed at. Under "all" the application
  sends the first exchange again, and that is all the memory there is.
modes: [none, all]
maxReply: 80
turns:
  - user: Of all my modules, the one I like best is CS3940.
    reply: Good to hear! What do you enjoy most about CS3940?
  - user: Which module did I say I like best?
    reply: You said that you like CS3940 best.
    recall: [CS3940]
