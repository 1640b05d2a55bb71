-- Calls for help when a fight goes badly, and pays the players who come.
-- Each fighter claims all the enemies around, so a fight has one holder, one call and one reward.
local scenario = {} ---@type Scenario

local function fight_with(self, enemy)
  local fight = self:claim(enemy)
  fight.began, fight.helpers = fight.began or self:now(), fight.helpers or {}
  return fight
end

local function join(self, enemy, parameters)
  local around = self:enemies_within(parameters.clear)
  for nth = 1, math.min(#around, 8) do fight_with(self, around[nth]) end
  fight_with(self, enemy).ended = nil
end

local function in_any_fight(self, test)
  for _, fight in pairs(self:claims()) do
    if test(fight) then return true end
  end
end

-- Once the fight has had its call, it stops listening until it stands down.
local function ask_for_help(self, event, parameters)
  local enemy = event.attacker
  if self.shield >= parameters.below or event.fatal or not (enemy and enemy.alive) then return end
  join(self, enemy, parameters)
  self:set_timer("calm", 1)
  if not in_any_fight(self, function(fight) return fight.called end) then
    if not self:take_turn(enemy) then return end
    fight_with(self, enemy).called = true
    self:say("call_for_help", parameters.radius, {attacker = enemy.name})
    self:rally(enemy, parameters.rally)
  end
  self.state.listening = self:unsubscribe(self.state.listening)
end

local function list_helper(self, event)
  local player = event.attacker
  local is_listed = in_any_fight(self, function(fight) return fight.helpers[player] end)
  if is_listed or event.damage + event.absorbed == 0 then return end
  local fight = fight_with(self, event.who)
  fight.helpers[player], fight.owes = true, true
  self:say("help_acknowledged", player, {helper = player.name})
end

local function reward(self, fights, parameters)
  local helpers, count, began, ended = {}, 0, math.huge, 0
  for _, fight in ipairs(fights) do
    began, ended = math.min(began, fight.began), math.max(ended, fight.ended or self:now())
    for player in pairs(fight.helpers) do
      if not helpers[player] then helpers[player], count = true, count + 1 end
    end
  end
  for player in pairs(helpers) do
    local share = (ended - began) * parameters.per_second / (1000 * count)
    local amount = math.floor(math.min(parameters.cap, share))
    self:say("help_thanked", player, {helper = player.name, amount = amount})
    self:pay(player, amount)
  end
end

-- A living enemy is left to whoever still fights it. An heir stays one while anything is owed.
local function stand_down(self, _, parameters)
  local fights = {}
  for enemy, fight in pairs(self:claims()) do
    local is_mine = self:holds(enemy) and not (enemy.alive and self:pass_on(enemy))
    if is_mine then table.insert(fights, fight) end
    if is_mine or not fight.owes then self:release(enemy) end
  end
  reward(self, fights, parameters)
  self.state.listening = self.state.listening or self:subscribe("damaged", self, ask_for_help)
end

function scenario.started(self, _, parameters)
  self.state.listening = self:subscribe("damaged", self, ask_for_help)
  self:subscribe("damaged", "target", list_helper, {by_players = true})
  if self.target then join(self, self.target, parameters) end
end

function scenario.target_set(self, event, parameters) join(self, event.target, parameters) end

function scenario.timer(self, event, parameters)
  if self.target then return end
  local is_calm = not self.in_combat and not self:enemies_within(parameters.clear)[1]
  if is_calm then stand_down(self, event, parameters) else self:set_timer("calm", 1) end
end

function scenario.target_cleared(self, event, parameters)
  for _, fight in pairs(self:claims()) do fight.ended = self:now() end
  scenario.timer(self, event, parameters)
end

-- After a restart, the enemies need a moment to wake.
function scenario.took_over(self) self:set_timer("calm", 1) end
function scenario.expired(self, event, parameters) reward(self, {event.notes}, parameters) end
scenario.left, scenario.sleeping = stand_down, stand_down

return scenario
