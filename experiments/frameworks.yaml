title: Which one was the second one?
about: >-
  "The second one" points into the bot's own reply, so "user-only", which resends the questions but
  no replies, leaves it pointing at nothing. "pairs3" keeps the last six messages, which is enough
  for turn 2 but has lost the list by turn 6. A real model chooses its own list and order, so any
  well-known framework passes the check: read the reply to see if it is the right one.
system: You assist a programmer. Keep each answer to one or two sentences.
modes: [all, user-only, pairs3]
maxReply: 160
turns:
  - user: Give me a numbered list of three Python web frameworks.
    reply: "1. Django\n2. Flask\n3. FastAPI"
  - user: What is the second one called, and what is it good for?
    reply: That is Flask, which has a small core and suits simple sites and services.
    # A single inner list, so any one of these names will do.
    recall:
      - [Flask, Django, FastAPI, Pyramid, Bottle, Tornado, CherryPy, Falcon, Sanic, web2py]
  # These three name no framework, and push the list out of a window of three exchanges.
  - user: On another subject, how do I create a virtual environment?
    reply: Run python -m venv .venv, and then activate it in your shell.
  - user: Which Git command shows the files that I have changed?
    reply: Run git status, or git diff to see the changed lines too.
  - user: What does HTTP status 404 mean?
    reply: It means that the server found nothing at that address.
  - user: Remind me of any one of the three that you listed at the start.
    reply: One of them was Django.
    recall:
      - [Django, Flask, FastAPI, Pyramid, Bottle, Tornado, CherryPy, Falcon, Sanic, web2py]
