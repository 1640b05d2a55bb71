// The commands of `yonder ctl` about deaths, successions and events.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using AdminStub = v1::AdminService::Stub;

struct HistoryFlags {
  std::int64_t id = 0;
  std::int64_t killer = 0;
  std::string name;
  std::string killer_name;
  std::string sort;
  std::string kind;
  std::string role;
  std::string map;
  std::string place;
  std::string cause;
  bool near = false;
  bool far = false;
  std::string since;
  std::string before;
  std::string step;
  std::string event;
  Paging paging;
};

Report page_of(const std::string& key, const Json& list, const Table& table, const auto& response) {
  const std::string& next = response.next_page_token();
  return {
      {{"total", response.total()}, {key, list}, {"next_page", next.empty() ? Json() : Json(next)}},
      {table, fmt::format("{} of {}{}", list.size(), response.total(),
                          next.empty() ? "" : "; for the next, add --page " + next)}};
}

v1::ListDeathsRequest deaths_request(const HistoryFlags& flags) {
  if (flags.near && flags.far) throw UsageError("give --near or --far, not both");
  v1::ListDeathsRequest request;
  request.set_victim_id(flags.id);
  request.set_killer_id(flags.killer);
  request.set_victim_name(plain("--name", flags.name));
  request.set_killer_name(plain("--killer-name", flags.killer_name));
  request.set_sort(plain("--sort", flags.sort));
  request.set_kind(plain("--kind", flags.kind));
  request.set_role(plain("--role", flags.role));
  request.set_map(plain("--map", flags.map));
  request.set_place(plain("--place", flags.place));
  request.set_cause(plain("--cause", flags.cause));
  if (flags.near || flags.far) request.set_near(flags.near);
  if (!flags.since.empty()) request.set_since_ms(read_time_ms("--since", flags.since));
  if (!flags.before.empty()) request.set_before_ms(read_time_ms("--before", flags.before));
  flags.paging.fill(request);
  return request;
}

Json death_json(const v1::Death& death) {
  return {{"id", id_json(death.id())},
          {"time_ms", death.time_ms()},
          {"victim", id_json(death.victim_id())},
          {"victim_name", death.victim_name()},
          {"kind", death.kind()},
          {"killer", id_json(death.killer_id())},
          {"killer_name", death.killer_name()},
          {"cause", death.cause()},
          {"map", death.map()},
          {"position", {death.position().x(), death.position().y(), death.position().z()}},
          {"place", death.place()},
          {"roles", std::vector(death.roles().begin(), death.roles().end())},
          {"near", death.near()}};
}

std::string state_of(const v1::WorldEvent& event) {
  if (event.going_on()) return "going on until " + calendar_text(event.ends_ms());
  return event.has_next_try_ms() ? "next try on " + calendar_text(event.next_try_ms())
                                 : "waiting for an operator";
}

Report deaths(const Options& options, const HistoryFlags& flags) {
  const v1::ListDeathsResponse response =
      call(options, &AdminStub::ListDeaths, deaths_request(flags));
  Json list = Json::array();
  Table table{{"WHEN", "VICTIM", "NAME", "KILLER", "MAP", "CAUSE"}};
  for (const v1::Death& death : response.deaths()) {
    list.push_back(death_json(death));
    table.push_back({calendar_text(death.time_ms()), std::to_string(death.victim_id()),
                     death.victim_name(), or_dash(death.killer_name()), death.map(),
                     death.cause()});
  }
  return page_of("deaths", list, table, response);
}

Report successions(const Options& options, const HistoryFlags& flags) {
  v1::ListSuccessionsRequest request;
  request.set_role(plain("--role", flags.role));
  request.set_step(plain("--step", flags.step));
  request.set_person_id(flags.id);
  flags.paging.fill(request);
  const v1::ListSuccessionsResponse response = call(options, &AdminStub::ListSuccessions, request);
  Json list = Json::array();
  Table table{{"WHEN", "ROLE", "FROM", "TO", "STEP", "VACANT SINCE"}};
  for (const v1::Succession& row : response.successions()) {
    list.push_back({{"time_ms", row.time_ms()},
                    {"vacant_since_ms", row.vacant_since_ms()},
                    {"post", id_json(row.post_id())},
                    {"role", row.role()},
                    {"predecessor", id_json(row.predecessor().id())},
                    {"predecessor_name", row.predecessor().name()},
                    {"successor", id_json(row.successor().id())},
                    {"successor_name", row.successor().name()},
                    {"step", row.step()}});
    table.push_back({calendar_text(row.time_ms()), row.role(), or_dash(row.predecessor().name()),
                     row.successor().name(), row.step(), calendar_text(row.vacant_since_ms())});
  }
  return page_of("successions", list, table, response);
}

Report events(const Options& options) {
  const v1::ListEventsResponse response = call(options, &AdminStub::ListEvents);
  Json list = Json::array();
  Table table{{"EVENT", "SECTOR", "TIMES", "LAST BEGAN", "STRUCK", "NOW"}};
  for (const v1::WorldEvent& event : response.events()) {
    const bool has_come = event.occurrences() > 0;
    list.push_back({{"name", event.name()},
                    {"sector", event.sector()},
                    {"going_on", event.going_on()},
                    {"occurrences", event.occurrences()},
                    {"began_ms", has_come ? Json(event.began_ms()) : Json()},
                    {"ends_ms", has_come ? Json(event.ends_ms()) : Json()},
                    {"struck", event.struck()},
                    {"next_try_ms", event.has_next_try_ms() ? Json(event.next_try_ms()) : Json()}});
    table.push_back({event.name(), event.sector(), std::to_string(event.occurrences()),
                     has_come ? calendar_text(event.began_ms()) : "-",
                     std::to_string(event.struck()), state_of(event)});
  }
  return {{{"events", list}}, {table}};
}

Report start_event(const Options& options, const HistoryFlags& flags) {
  v1::StartEventRequest request;
  request.set_event(plain("the event", flags.event));
  const std::int64_t time_ms = call(options, &AdminStub::StartEvent, request).time_ms();
  return {{{"event", request.event()}, {"time_ms", time_ms}},
          {fmt::format("{} began on {}", request.event(), calendar_text(time_ms))}};
}

}  // namespace

void add_history_commands(Commands& commands) {
  Family<HistoryFlags> family(commands);
  HistoryFlags& flags = family.flags();
  const auto paged = [&](CommandLine line) { return add_paging_flags(line, flags.paging); };
  paged(family.add("deaths", "List the ledger of deaths, newest first", deaths))
      .number("--victim", flags.id, 1, largest_id, "Only the deaths of this id")
      .number("--killer", flags.killer, 1, largest_id, "Only those killed by this id")
      .text("--name", flags.name, "Only victims of this name")
      .text("--killer-name", flags.killer_name,
            "Only killers of this name; a monster's is its kind")
      .text("--sort", flags.sort, "Only a player, a person or a monster")
      .text("--kind", flags.kind, "Only victims of this kind")
      .text("--role", flags.role, "Only holders of this role")
      .text("--map", flags.map, "Only on this map")
      .text("--place", flags.place, "Only in this place")
      .text("--cause", flags.cause, "Only with this cause")
      .flag("--near", flags.near, "Only in near cells")
      .flag("--far", flags.far, "Only in far cells")
      .text("--since", flags.since, "From this time on: a day, as 12, or '12 08:30'")
      .text("--before", flags.before, "Before this time");
  paged(family.add("successions", "List the takeovers of posts, newest first", successions))
      .text("--role", flags.role, "Only of this role")
      .text("--step", flags.step, "Only by this step of a chain")
      .number("--person", flags.id, 1, largest_id, "Only from or to this id");
  commands.add("events", "List the world's events, and when each comes next", events);
  family.add("start-event", "Begin an event, and return once that is committed", start_event)
      .text("event", flags.event, "One of the world's events", Need::required);
}

}  // namespace yonder::cli::ctl
