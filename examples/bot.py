"""Plays three rounds against the server's bots, through the JSON API. Its arguments go to `ssh`:

python3 bot.py guest@HOST -p 2222
"""

import json
import subprocess
import sys

ssh = subprocess.Popen(["ssh", *sys.argv[1:], "api"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def send(**command):
    print(json.dumps(command), file=ssh.stdin, flush=True)


send(do="create", rules="regional", seats=4, pace="instant")
send(do="start")
answered = None
for view in map(json.loads, ssh.stdout):
    # One position may be sent more than once, as when somebody talks.
    if view["type"] != "view" or view["version"] == answered:
        continue
    answered = view["version"]
    actions = {action["do"]: action for action in view["actions"]}
    if view["phase"] == "results":
        print(f"Round {view['round']}:", ", ".join(view["ranking"]))
        if view["round"] == 3:
            break
        send(do="ready")
    elif view["legal"]:
        # The lowest play comes first.
        send(do="play", cards=view["legal"][0], version=view["version"])
    elif view["can_pass"]:
        send(do="pass", version=view["version"])
    elif "ask" in actions:
        send(do="ask", rank=actions["ask"]["choices"][-1])
    elif "give" in actions:
        trade = next(trade for trade in view["trades"] if trade["winner"] == view["you"])
        send(do="give", cards=view["hand"][: trade["count"]])
send(do="leave")
ssh.communicate()
