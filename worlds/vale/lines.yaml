call_for_help: "To arms! {attacker} has drawn on the watch!"
