#include <fmt/core.h>

#include <algorithm>

#include "formats/world/item_values.h"
#include "formats/world/tasks.h"
#include "sim/items/prices.h"
#include "sim/society/roles.h"
#include "sim/society/tasks.h"
#include "sim/space/nearest.h"

namespace yonder::formats {
namespace {

using Verb = Action::Verb;
using Sort = Destination::Sort;

constexpr std::size_t max_actions = 100;
constexpr GameSpan longest_action = 365 * game_day;

void read_length(Loading& loading, Fields& fields, Value written, Action& action) {
  const Value up_to = fields.optional("up_to");
  action.shortest = loading.span_of(written, game_minute);
  action.longest = loading.span_of(up_to, action.shortest);
  if (action.shortest <= GameSpan{} || action.shortest > longest_action)
    written.refuse("above zero, and 365 game days at most");
  else if (action.longest < action.shortest || action.longest > longest_action)
    up_to.refuse("from the action's own time to 365 game days");
  action.activity = loading.find(fields.optional("activity"), loading.world.activities, "activity");
}

// Items with their counts, or without for all that can be moved.
std::vector<Stack> read_goods(Loading& loading, Value written) {
  const World& world = loading.world;
  std::vector<Stack> goods;
  if (written.is(Shape::mapping)) {
    goods = read_stacks(loading, written);
  } else {
    for (const ItemRef item : loading.find_all(written, world.items, "item"))
      goods.push_back({world.items[item].name, max_item_count});
  }
  if (!written.is(Shape::scalar) && written.node().children.empty()) written.refuse("some items");
  for (const Stack& stack : goods) {
    if (std::ranges::binary_search(world.society.kit_items, stack.item))
      written.error(quote(stack.item) +
                    " comes with a role, which keeps its count fixed, so no task may move it");
  }
  return goods;
}

void read_gathering(Loading& loading, Fields& fields, Value written, Action& action) {
  action.reason = "gather:" + fields.required("from").name().value_or("");
  if (written.is(Shape::mapping))
    action.goods = read_goods(loading, written);
  else
    written.refuse("items with their counts, such as {ore: 5}");
}

void check_prices(const World& world, const Action& action, Value written) {
  const ContainerDef& shop = world.containers[action.container];
  const bool buys = action.verb == Verb::buy;
  for (const Stack& stack : action.goods) {
    const ItemRef item = world.items.find(stack.item);
    if (!(buys ? items::selling_price : items::buying_price)(world, shop, item).currency)
      written.error(fmt::format("{} does not {} {}", quote(shop.name), buys ? "sell" : "buy",
                                quote(stack.item)));
  }
}

// `last` is where the action before leaves them, if that is sure.
void read_dealing(Loading& loading, Fields& fields, Value written, PlaceRef last, Action& action) {
  const World& world = loading.world;
  const bool gives = action.verb == Verb::unload || action.verb == Verb::sell;
  const bool pays = action.verb == Verb::buy || action.verb == Verb::sell;
  const Value named = fields.required(gives ? "to" : "from");
  action.goods = read_goods(loading, written);
  action.reason = gives ? "put" : "take";
  if (pays) action.reason = written.node().key;
  action.container = loading.find(named, world.containers, "container");
  if (!action.container || !world.containers[action.container].location.map) return;
  const ContainerDef& container = world.containers[action.container];
  if (pays != (container.sort == ContainerSort::shop)) {
    named.error(quote(container.name) +
                (pays ? " is a chest; use 'load' or 'unload'" : " is a shop; use 'buy' or 'sell'"));
  } else if (pays) {
    check_prices(world, action, written);
  } else if (std::ranges::count(world.people, action.container, &PersonDef::chest) > 0) {
    named.error(quote(container.name) + " is a person's own chest");
  }
  const bool is_there = last && society::is_by(world.atlas.places[last], container.location,
                                               world.item_rules.reach_m);
  if (const PlaceRef place = is_there ? last : place_at(world.atlas, container.location))
    action.where = {Sort::places, {place}};
  else
    named.error(quote(container.name) + " stands in no place, so nobody can be sent to it");
}

TopicRef read_topic(Loading& loading, Value written) {
  const TopicRef ref = loading.find(written, loading.world.topics, "event");
  if (ref && !topic::is_contents_own(ref))
    written.error(quote(written.node().text) + " is raised only by the server");
  return ref;
}

// The first key says what it is.
std::optional<Verb> verb_of(Value written) {
  if (!written.is(Shape::mapping) || written.node().children.empty()) {
    written.refuse("an action, such as {go: PLACE}");
    return std::nullopt;
  }
  const std::vector<std::string> names = society::action_names();
  const std::string& key = written.node().children.front().key;
  if (const auto name = std::ranges::find(names, key); name != names.end())
    return static_cast<Verb>(name - names.begin());
  written.error(unknown_name("action", key, names));
  return std::nullopt;
}

Action read_action(Loading& loading, Value written, Verb verb, PlaceRef last) {
  Action action{.verb = verb};
  Fields fields(written);
  const Value first = fields.required(written.node().children.front().key);
  if (!first) return action;
  if (verb == Verb::go)
    action.where = read_destination(loading, first);
  else if (verb == Verb::work || verb == Verb::wait)
    read_length(loading, fields, first, action);
  else if (verb == Verb::gather)
    read_gathering(loading, fields, first, action);
  else if (verb == Verb::raise)
    action.topic = read_topic(loading, first);
  else
    read_dealing(loading, fields, first, last, action);
  return action;
}

// One that takes no time is done on the spot of the work before it, or else of the work after, so
// that nobody crosses a place for it.
void lend_activities(std::vector<Action>& actions, const std::vector<bool>& sets_out) {
  for (std::size_t at = 0; at < actions.size(); ++at) {
    if (actions[at].longest > GameSpan{}) continue;
    if (at > 0 && !sets_out[at]) {
      actions[at].activity = actions[at - 1].activity;
      continue;
    }
    std::size_t next = at + 1;
    while (next < actions.size() && !sets_out[next] && actions[next].longest == GameSpan{}) ++next;
    if (next < actions.size() && !sets_out[next]) actions[at].activity = actions[next].activity;
  }
}

}  // namespace

Destination read_destination(Loading& loading, Value written) {
  const std::string text = written.is(Shape::scalar) ? written.node().text : "";
  if (text == "my.home") return {Sort::home};
  if (text == "my.workplace") return {Sort::workplace};
  if (text == "my.base") return {Sort::base};
  if (written && !written.is(Shape::scalar) && written.node().children.empty())
    written.refuse("a place, or a list of places");
  std::vector<PlaceRef> places = loading.find_all(written, loading.world.atlas.places, "place");
  return {places.empty() ? Sort::here : Sort::places, std::move(places)};
}

std::vector<Action> read_actions(Loading& loading, Value list, std::vector<Stop>& stops) {
  const std::vector<Value> written = list.items();
  if (written.empty() || written.size() > max_actions) {
    list.error(fmt::format("a task has from 1 to {} actions, not {}", max_actions, written.size()));
    return {Action{}};
  }
  std::vector<Action> actions;
  std::vector<bool> sets_out;
  PlaceRef last;
  for (const Value item : written) {
    const std::optional<Verb> verb = verb_of(item);
    const Destination& where =
        actions.emplace_back(verb ? read_action(loading, item, *verb, last) : Action{}).where;
    const PlaceRef sure = where.places.size() == 1 ? where.places.front() : PlaceRef{};
    sets_out.push_back(where.sort != Sort::here && (!sure || sure != last));
    if (sets_out.back()) last = sure;
    for (const PlaceRef place : where.places) stops.push_back({place, item});
  }
  lend_activities(actions, sets_out);
  return actions;
}

}  // namespace yonder::formats
