// The commands of `yonder ctl` about deaths, successions and events.
#include <fmt/core.h>

#include <charconv>

#include "formats/scalars.h"
#include "tools/cli/ctl.h"

namespace yonder::cli::ctl {
namespace {

// As the tables print it, with or without the word "day" and the time.
std::int64_t read_time_ms(std::string_view flag, std::string_view text) {
  if (text.starts_with("day ")) text.remove_prefix(text.find(' ') + 1);
  std::int32_t day = 0;
  const char* stop = std::from_chars(text.begin(), text.end(), day).ptr;
  const std::string_view rest(stop, text.end());
  std::optional<GameSpan> time;
  if (rest.empty()) time = GameSpan{};
  if (rest.starts_with(' ')) time = formats::parse_time_of_day(rest.substr(1));
  if (day < 1 || !time)
    throw UsageError(
        fmt::format("{} takes a day from 1 and perhaps a time, as 12 or '12 08:30'", flag));
  return ((day - 1) * game_day).ms + time->ms;
}

Report page_of(const std::string& key, const Json& list, const Table& table, const auto& response) {
  const std::string& next = response.next_page_token();
  return {
      {{"total", response.total()}, {key, list}, {"next_page", next.empty() ? Json() : Json(next)}},
      fmt::format("{}{} of {}{}\n", format_table(table), list.size(), response.total(),
                  next.empty() ? "" : "; for the next, add --page " + next)};
}

v1::ListDeathsRequest deaths_request(const Options& options) {
  const DeathFlags& only = options.deaths;
  if (only.near && only.far) throw UsageError("give --near or --far, not both");
  v1::ListDeathsRequest request;
  request.set_victim_id(options.id);
  request.set_killer_id(only.killer);
  request.set_victim_name(plain("--name", only.name));
  request.set_killer_name(plain("--killer-name", only.killer_name));
  request.set_sort(plain("--sort", only.sort));
  request.set_kind(plain("--kind", only.kind));
  request.set_role(plain("--role", options.role));
  request.set_map(plain("--map", only.map));
  request.set_place(plain("--place", only.place));
  request.set_cause(plain("--cause", options.cause));
  if (only.near || only.far) request.set_near(only.near);
  if (!only.since.empty()) request.set_since_ms(read_time_ms("--since", only.since));
  if (!only.before.empty()) request.set_before_ms(read_time_ms("--before", only.before));
  request.set_page_size(static_cast<std::int32_t>(options.limit));
  request.set_page_token(plain("--page", options.page));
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

}  // namespace

Report deaths(const Options& options) {
  const v1::ListDeathsResponse response = call(options, &Stub::ListDeaths, deaths_request(options));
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

Report successions(const Options& options) {
  v1::ListSuccessionsRequest request;
  request.set_role(plain("--role", options.role));
  request.set_step(plain("--step", options.step));
  request.set_person_id(options.id);
  request.set_page_size(static_cast<std::int32_t>(options.limit));
  request.set_page_token(plain("--page", options.page));
  const v1::ListSuccessionsResponse response = call(options, &Stub::ListSuccessions, request);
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
  const v1::ListEventsResponse response = call(options, &Stub::ListEvents);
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
  return {{{"events", list}}, format_table(table)};
}

Report start_event(const Options& options) {
  v1::StartEventRequest request;
  request.set_event(plain("the event", options.event));
  const std::int64_t time_ms = call(options, &Stub::StartEvent, request).time_ms();
  return {{{"event", request.event()}, {"time_ms", time_ms}},
          fmt::format("{} began on {}\n", request.event(), calendar_text(time_ms))};
}

}  // namespace yonder::cli::ctl
