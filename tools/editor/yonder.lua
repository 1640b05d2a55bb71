---@meta yonder
-- The API of scenarios, for editors that use the Lua Language Server. docs/scenario-api.md has the
-- details.
-- luacheck: no unused, no max comment line length

---A player, a person or a monster. Entities compare with `==`, and can be keys.
---@class Entity
---@field id integer
---@field name string Empty once it has left the sector.
---@field kind string
---@field faction string
---@field is_player boolean
---@field alive boolean
---@field near boolean It has a body in this sector.
---@field wanted boolean
---@field in_combat boolean
---@field level integer
---@field health number From 0 to 1.
---@field shield number From 0 to 1; 0 with none.
---@field x number
---@field y number
---@field z number
---@field target? Entity
local Entity = {}

---@param other Entity
---@return number metres `math.huge` unless both have bodies on one map.
function Entity:distance_to(other) end

---@param role string
---@return boolean
function Entity:has_role(role) end

---@param place string
---@return boolean
function Entity:is_in(place) end

---@param item string
---@return integer
function Entity:count(item) end

---The carrier of the scenario.
---@class Self: Entity
---@field state table Its own, with the scenario's `durable` fields.
local Self = {}

---@param radius number
---@return Entity[] living Nearest first.
function Self:others_within(radius) end

---@param radius number
---@return Entity[] living Nearest first.
function Self:enemies_within(radius) end

---@return integer milliseconds Of real time, on the world's calendar.
function Self:now() end

---@return number hour Of the day, with its fraction.
function Self:hour() end

---@return integer day From 1.
function Self:day() end

---@param low integer
---@param high integer
---@return integer
function Self:roll(low, high) end

---@class DeathFilter
---@field victim? Entity
---@field killer? Entity
---@field victim_name? string
---@field killer_name? string
---@field sort? "player"|"person"|"monster"
---@field kind? string
---@field role? string
---@field map? string
---@field place? string
---@field cause? string
---@field near? boolean
---@field hours? number
---@field limit? integer

---@class Death
---@field victim Entity
---@field victim_name string
---@field kind string
---@field killer? Entity
---@field killer_name? string
---@field cause string
---@field map string
---@field place? string
---@field near boolean
---@field hours_ago number
---@field roles string[]

---Waits for the ledger's answer.
---@param filter DeathFilter
---@return {failed: boolean, total: integer, deaths: Death[]}
function Self:ask_deaths(filter) end

---@class Event
---@field who Entity Whom it happened to.
---@field [string] any

---@alias Handler fun(self: Self, event: Event, parameters: table)

---@param event string
---@param scope Entity|number|"target"|"sector"|"world"
---@param handler Handler
---@param options? {by_players?: boolean}
---@return integer? subscription None when the entity is dead or gone.
function Self:subscribe(event, scope, handler, options) end

---@param subscription integer?
function Self:unsubscribe(subscription) end

---@param event string One of the world's own.
---@param values? table
function Self:raise(event, values) end

---@param seconds number
function Self:wait(seconds) end

---@param name string Replaces a timer of that name.
---@param seconds number
function Self:set_timer(name, seconds) end

---@param name string
function Self:cancel_timer(name) end

---Asks the sector's limits, and counts the turn if they allow it.
---@param subject? Entity Whose cooldown applies.
---@return boolean granted
---@return nil|"rate"|"cooldown"|"concurrent" limit
function Self:take_turn(subject) end

---@param subject Entity
---@return table notes Shared by all who claim this subject.
---@return boolean is_holder
function Self:claim(subject) end

---@return table<Entity, table> notes By subject, held or not.
function Self:claims() end

---@param subject Entity
---@return boolean
function Self:holds(subject) end

---The holder ends the claim for all. Anyone else leaves it.
---@param subject Entity
function Self:release(subject) end

---Leaves the claim to another claimant, if there is one.
---@param subject Entity
---@return boolean passed
function Self:pass_on(subject) end

---@param line string
---@param audience Entity|number|"sector" A player, a radius or the sector.
---@param values? table<string, string|number>
function Self:say(line, audience, values) end

---Waits for the player's answer.
---@param line string
---@param player Entity
---@param seconds number
---@param values? table<string, string|number>
---@return string? answer
function Self:ask(line, player, seconds, values) end

---Withdraws the carrier's open questions, whose `ask` then returns nil.
function Self:stop_asking() end

---@param player Entity
---@param amount integer
function Self:pay(player, amount) end

---@param player Entity
---@param item string
---@param count? integer
function Self:give(player, item, count) end

---@param player Entity
---@param item string
---@param count? integer
---@return boolean taken All of it, or none.
function Self:take(player, item, count) end

---@param enemy Entity
function Self:attack(enemy) end

function Self:calm_down() end

---@param enemy Entity
---@param radius number
function Self:rally(enemy, radius) end

---@param graph string
---@param values? table<string, string|number>
function Self:interrupt(graph, values) end

---@param name string
function Self:signal(name) end

---@param place string
---@param game_minutes number
---@param activity? string
function Self:lock(place, game_minutes, activity) end

---@param kind string
---@param options? {count?: integer, distance?: number, seconds?: number, attack?: Entity}
function Self:spawn(kind, options) end

---@param person Entity
---@param role string A membership.
function Self:assign_role(person, role) end

---@param person Entity
---@param role string
function Self:revoke_role(person, role) end

---@class Blow: Event
---@field attacker? Entity
---@field damage integer To health.
---@field absorbed integer By the shield.
---@field fatal boolean
---@field skill? string
---@field status? string

---@class Demise: Event
---@field killer? Entity
---@field name string
---@field kind string
---@field cause string

---@class ClaimEvent: Event
---@field subject Entity
---@field notes table

---What a script returns. The world's own events have handlers here too.
---@class Scenario
---@field started? fun(self: Self, event: Event, parameters: table)
---@field damaged? fun(self: Self, event: Blow, parameters: table)
---@field shield_lost? fun(self: Self, event: {who: Entity, attacker?: Entity}, parameters: table)
---@field died? fun(self: Self, event: Demise, parameters: table)
---@field entered? fun(self: Self, event: Event, parameters: table)
---@field left? fun(self: Self, event: Event, parameters: table)
---@field target_set? fun(self: Self, event: {who: Entity, target: Entity}, parameters: table)
---@field target_cleared? fun(self: Self, event: {who: Entity, target?: Entity}, parameters: table)
---@field spoken_to? fun(self: Self, event: {who: Entity, player: Entity}, parameters: table)
---@field timer? fun(self: Self, event: {who: Entity, name: string}, parameters: table)
---@field sleeping? fun(self: Self, event: Event, parameters: table)
---@field took_over? fun(self: Self, event: ClaimEvent, parameters: table)
---@field expired? fun(self: Self, event: ClaimEvent, parameters: table)
---@field [string] Handler
