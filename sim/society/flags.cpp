#include "sim/society/flags.h"

#include <algorithm>
#include <tuple>

#include "sim/society/mailing.h"

namespace yonder::society {
namespace {

// However often a graph writes, a sector sends this much mail and no more.
constexpr Tick share_after_ticks = ticks_per_second / 2;

Flag& entry_for(FlagsRecord& copy, const std::string& name) {
  const auto at = std::ranges::lower_bound(copy.flags, name, {}, &Flag::name);
  return at != copy.flags.end() && at->name == name ? *at : *copy.flags.insert(at, {.name = name});
}

// An event's hold on a flag is an entry of its own, which only its sector writes. So two events
// that end together, each before it hears of the other, still leave the flag released.
std::string hold_name(const EventDef& event, const std::string& flag) {
  return flag + '@' + event.name;
}

// Empty when no event holds it.
std::string held_value(const World& world, const FlagsRecord& copy, const std::string& flag) {
  const Flag* latest = nullptr;
  for (const EventDef& event : world.events) {
    const auto hold = std::ranges::find(copy.flags, hold_name(event, flag), &Flag::name);
    if (hold != copy.flags.end() && !hold->value.empty() &&
        (!latest || hold->set_at > latest->set_at))
      latest = &*hold;
  }
  return latest ? latest->value : "";
}

SectorRef start_sector(const Moment& now) {
  return now.world.atlas.sector_of(now.world.players.start.map);
}

// Any sector would do. That of the players' start is the likeliest to have been there all along.
SectorRef sector_to_ask(const Moment& now) {
  const SectorRef start = start_sector(now);
  return start != now.sector ? start
                             : SectorRef{(start.index + 1) % now.world.atlas.sectors.size()};
}

}  // namespace

void found_flags(const Moment& now, std::vector<Record>& records) {
  if (!now.sector || now.world.commons().flags.size() == 0) return;
  const std::string& keeper = now.world.atlas.sectors[now.sector].name;
  records.emplace_back(FlagsRecord{.id = flags_id(keeper), .keeper = keeper, .share_at = now.time});
}

std::vector<float> flag_values(const World& world, const FlagsRecord* copy) {
  const graph::Commons& commons = world.commons();
  std::vector<float> values(commons.flags.size());
  for (const graph::Variable& flag : commons.flags) values.at(flag.slot) = flag.initial;
  if (!copy) return values;
  for (const Flag& stored : copy->flags) {
    if (const Ref<graph::Variable> ref = commons.flags.find(stored.name)) {
      const graph::Variable& flag = commons.flags[ref];
      const std::string text =
          stored.value.empty() ? held_value(world, *copy, flag.name) : stored.value;
      values.at(flag.slot) = commons.parse(flag, text).value_or(flag.initial);
    }
  }
  return values;
}

void set_flag(const Moment& now, FlagsRecord& copy, const std::string& name, std::string value) {
  Flag& flag = entry_for(copy, name);
  flag.value = std::move(value);
  // After the value that it replaces, even when that came from a sector whose calendar is ahead.
  flag.set_at = std::max(now.time, flag.set_at + GameSpan{1});
  flag.set_by = copy.keeper;
  copy.share_at =
      std::min(copy.share_at, now.time + now.world.calendar.span_of_ticks(share_after_ticks));
}

void hold_flag(const Moment& now, FlagsRecord& copy, const EventDef& event, const EventFlag& flag) {
  set_flag(now, copy, flag.name, flag.during);
  set_flag(now, copy, hold_name(event, flag.name), flag.during);
}

void release_flag(const Moment& now, FlagsRecord& copy, const EventDef& event,
                  const EventFlag& flag) {
  set_flag(now, copy, flag.name, "");
  set_flag(now, copy, hold_name(event, flag.name), "");
}

void receive(const Moment& now, Changes&, FlagsRecord& copy, const FlagNews& news) {
  // New sectors may have asked this one before it knew anything.
  if (copy.flags.empty() && now.sector == start_sector(now)) copy.share_at = now.time;
  for (const Flag& theirs : news.flags) {
    Flag& ours = entry_for(copy, theirs.name);
    if (std::tie(theirs.set_at, theirs.set_by) > std::tie(ours.set_at, ours.set_by)) ours = theirs;
  }
}

void receive(const Moment& now, Changes& changes, FlagsRecord& copy, const FlagsWanted& request) {
  const SectorRef asker = now.world.atlas.sectors.find(request.sector);
  if (asker && !copy.flags.empty()) send_to_sector(now, changes, asker, FlagNews{copy.flags});
}

void share_flags(const Moment& now, Changes& changes, FlagsRecord& copy) {
  copy.share_at = never;
  if (copy.flags.empty()) {
    if (now.sector && sector_to_ask(now) != now.sector)
      send_to_sector(now, changes, sector_to_ask(now), FlagsWanted{copy.keeper});
    return;
  }
  send_to_other_sectors(now, changes, FlagNews{copy.flags});
}

}  // namespace yonder::society
