-- Whoever carries this shouts when attacked, and friends in earshot join the fight.
local scenario = {}

function scenario.damaged(self, event, parameters)
  -- The sector's limit lets one shout through, however many are hit at once.
  if not self:take_turn() then
    return
  end
  self:say("call_for_help", parameters.radius, {attacker = event.attacker.name})
  self:rally(event.attacker.id, parameters.radius)
end

return scenario
