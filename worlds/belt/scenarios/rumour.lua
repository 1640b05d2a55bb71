-- When spoken to, tells of a recent death anywhere in the world, and of each only once.
local scenario = {} ---@type Scenario

local function has_told(self, death)
  for _, victim in ipairs(self.state.told) do
    if victim == death.victim then return true end
  end
  return false
end

local function remember(self, death, parameters)
  local told = self.state.told
  table.insert(told, death.victim)
  if #told > parameters.memory then table.remove(told, 1) end
end

local function tell(self, player, death)
  local story = {
    victim = death.victim_name,
    where = death.map,
    hours = math.max(1, math.floor(death.hours_ago)),
  }
  if death.killer == player then
    self:say("rumour_of_you", player, story)
  elseif death.killer_name then
    story.killer = death.killer_name
    self:say("rumour_of_killing", player, story)
  else
    self:say("rumour_of_death", player, story)
  end
end

function scenario.spoken_to(self, event, parameters)
  local player = event.player
  -- Each rumour costs a question to the database, so the sector's limit comes first.
  if not self:take_turn() then
    self:say("no_news", player)
    return
  end
  local recent = {sort = "person", hours = parameters.hours, limit = parameters.memory}
  for _, death in ipairs(self:ask_deaths(recent).deaths) do
    if not has_told(self, death) then
      remember(self, death, parameters)
      tell(self, player, death)
      return
    end
  end
  self:say("no_news", player)
end

return scenario
