title: The Cull
stages:
  hunt:
    text: Thin out the red band.
    objectives:
      reds: {kill: red_fighter, count: 100, text: Kill a hundred}
    end: done
endings:
  done: {text: They are fewer., success: true, experience: 50}
