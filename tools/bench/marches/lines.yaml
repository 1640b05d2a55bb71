shrug: I could not say.
greeting: Good day, {player}.
