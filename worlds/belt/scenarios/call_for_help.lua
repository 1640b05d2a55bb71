-- Calls for help when a fight goes badly, and pays the players who come.
-- All who fight one enemy share one claim on it, and so one call, one list and one reward.
local scenario = {} ---@type Scenario

local function fight_with(self, enemy)
  local fight = self:claim(enemy)
  fight.began, fight.helpers = fight.began or self:now(), fight.helpers or {}
  return fight
end

local function list_helper(self, event)
  local player = event.attacker
  if event.damage + event.absorbed == 0 then return end
  for _, fight in pairs(self:claims()) do
    if fight.helpers[player] then return end
  end
  fight_with(self, event.who).helpers[player] = true
  self:say("help_acknowledged", player, {helper = player.name})
end

local function reward(self, fights, parameters)
  local helpers, listed, began, ended = {}, {}, math.huge, 0
  for _, fight in ipairs(fights) do
    began, ended = math.min(began, fight.began), math.max(ended, fight.ended or self:now())
    for player in pairs(fight.helpers) do
      if not listed[player] then table.insert(helpers, player) end
      listed[player] = true
    end
  end
  for _, player in ipairs(helpers) do
    local share = (ended - began) * parameters.per_second / (1000 * #helpers)
    local amount = math.floor(math.min(parameters.cap, share))
    self:say("help_thanked", player, {helper = player.name, amount = amount})
    self:pay(player, amount)
  end
end

-- An enemy that lives is left to whoever still fights it. The last to stand down pays.
local function stand_down(self, _, parameters)
  local fights = {}
  for enemy, fight in pairs(self:claims()) do
    if self:holds(enemy) and not (enemy.alive and self:pass_on(enemy)) then
      table.insert(fights, fight)
    end
    self:release(enemy)
  end
  reward(self, fights, parameters)
  self.state.asked = false
end

local function stand_down_if_calm(self, event, parameters)
  if self.target then return end
  if self.in_combat or self:enemies_within(parameters.clear)[1] then
    self:set_timer("calm", 1)
  else
    stand_down(self, event, parameters)
  end
end

function scenario.started(self)
  self:subscribe("damaged", "target", list_helper, {by_players = true})
  if self.target then fight_with(self, self.target) end
end

function scenario.target_set(self, event)
  fight_with(self, event.target).ended = nil
end

function scenario.damaged(self, event, parameters)
  if self.state.asked or self.shield >= parameters.below or not event.attacker then return end
  local fight = fight_with(self, event.attacker)
  if not fight.called and self:take_turn(event.attacker) then
    fight.called = true
    self:say("call_for_help", parameters.radius, {attacker = event.attacker.name})
    self:rally(event.attacker, parameters.rally)
  end
  self.state.asked = fight.called
  self:set_timer("calm", 1)
end

function scenario.target_cleared(self, event, parameters)
  for _, fight in pairs(self:claims()) do fight.ended = self:now() end
  stand_down_if_calm(self, event, parameters)
end

-- After a restart, the enemies need a moment to wake.
function scenario.took_over(self)
  self:set_timer("calm", 1)
end

function scenario.expired(self, event, parameters)
  reward(self, {event.notes}, parameters)
end

scenario.timer = stand_down_if_calm
scenario.left = stand_down
scenario.sleeping = stand_down

return scenario
