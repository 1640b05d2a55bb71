// The commands of `yonder ctl` about where people are, and why.
#include <fmt/core.h>

#include "sim/core/time.h"
#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_society.h"
#include "yonder/v1/inspect_service.grpc.pb.h"
#include "yonder/v1/society_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using SocietyStub = v1::SocietyService::Stub;

struct DayFlags {
  std::int64_t id = 0;
  std::int64_t day = 0;
  std::string at;
  std::string sector;
  std::string map;
  std::string place;
  std::string role;
  std::string pool;
  bool by_place = false;
  Paging paging;
};

std::string hour_text(std::int64_t time_ms, std::int64_t day) {
  const std::int64_t minutes = time_ms / 60'000 - (day - 1) * 24 * 60;
  return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

// A row may have begun before day 1.
std::string clock_text(std::int64_t time_ms) {
  return hour_text(since_midnight(GameTime{time_ms}).ms, 1);
}

std::string source_text(const v1::DaySpan& span) {
  std::string row = span.file().empty() ? "" : fmt::format("{}:{}", span.file(), span.line());
  if (span.cause() == v1::ERRAND_CAUSE_ROW) return row;
  std::string text = enum_words(v1::ErrandCause_Name(span.cause()), "ERRAND_CAUSE_");
  for (const std::string& part : {span.task(), row})
    if (!part.empty()) text += " " + part;
  return text;
}

const Cells span_headings{"NAME",  "ID",       "FROM", "THERE BY", "TO",
                          "PLACE", "ACTIVITY", "ROLE", "BECAUSE"};

Cells span_cells(const v1::Somebody& person, const v1::DaySpan& span, std::int64_t day) {
  return {person.name(),
          id_text(person.id()),
          hour_text(span.from_ms(), day),
          span.arrives_ms() > span.from_ms() ? hour_text(span.arrives_ms(), day) : "-",
          hour_text(span.to_ms(), day),
          span.place(),
          or_dash(span.activity()),
          or_dash(span.role()),
          source_text(span)};
}

Report show_day(const Options& options, const DayFlags& flags) {
  v1::GetDayRequest request;
  request.set_person_id(flags.id);
  request.set_day(flags.day);
  const v1::GetDayResponse response = call(options, &SocietyStub::GetDay, request);
  const v1::PersonDay& day = response.person();
  Table table{span_headings};
  for (const v1::DaySpan& span : day.spans())
    table.push_back(span_cells(day.person(), span, response.day()));
  for (Cells& cells : table) cells.erase(cells.begin(), cells.begin() + 2);
  return {
      json_of(response),
      {fmt::format("{}, day {}", day.person().name(), response.day()), table, response.caveat()}};
}

Report show_timeline(const Options& options, const DayFlags& flags) {
  v1::GetTimelineRequest request;
  request.set_day(flags.day);
  request.set_sector(plain("--sector", flags.sector));
  request.set_map(plain("--map", flags.map));
  request.set_place(plain("--place", flags.place));
  request.set_role(plain("--role", flags.role));
  request.set_pool(plain("--pool", flags.pool));
  request.set_by_place(flags.by_place);
  flags.paging.fill(request);
  const v1::GetTimelineResponse response = call(options, &SocietyStub::GetTimeline, request);
  Table table{span_headings};
  for (const v1::PersonDay& day : response.people())
    for (const v1::DaySpan& span : day.spans())
      table.push_back(span_cells(day.person(), span, response.day()));
  for (const v1::PlaceDay& place : response.places())
    for (const v1::PlaceStay& stay : place.stays())
      table.push_back(span_cells(stay.person(), stay.span(), response.day()));
  return {json_of(response),
          {fmt::format("day {}", response.day()), table, response.caveat(), absent_line(response),
           next_page_line(response.next_page_token())}};
}

std::int64_t read_at_ms(const Options& options, const std::string& at) {
  if (at.find(':') == std::string::npos || at.find(' ') != std::string::npos)
    return read_time_ms("--at", at);
  const std::int64_t time_of_day_ms = read_time_of_day_ms("--at", at);
  const GameTime now{call(options, &v1::InspectService::Stub::DescribeWorld).time_ms()};
  return (now - since_midnight(now)).ms + time_of_day_ms;
}

Report show_attendance(const Options& options, const DayFlags& flags) {
  v1::ListAttendanceRequest request;
  request.set_place(plain("the place", flags.place));
  if (!flags.at.empty()) request.set_time_ms(read_at_ms(options, flags.at));
  flags.paging.fill(request);
  const v1::ListAttendanceResponse response = call(options, &SocietyStub::ListAttendance, request);
  Table table{{"NAME", "ID", "STATE", "DUE AT", "ACTIVITY", "UNTIL", "BECAUSE"}};
  for (const v1::Attendee& one : response.attendees()) {
    table.push_back({one.person().name(), id_text(one.person().id()),
                     enum_words(v1::Attendance_Name(one.attendance()), "ATTENDANCE_"),
                     one.span().place(), or_dash(one.span().activity()),
                     time_or_dash(one.span().to_ms()), source_text(one.span())});
  }
  return {json_of(response),
          {calendar_text(response.time_ms()), table, response.caveat(), absent_line(response),
           next_page_line(response.next_page_token())}};
}

Report why_here(const Options& options, const DayFlags& flags) {
  v1::ExplainWhereaboutsRequest request;
  request.set_person_id(flags.id);
  if (!flags.at.empty()) request.set_time_ms(read_at_ms(options, flags.at));
  const v1::ExplainWhereaboutsResponse response =
      call(options, &SocietyStub::ExplainWhereabouts, request);
  Report report{json_of(response), {response.sentences().begin(), response.sentences().end()}};
  Table table{{"ROW", "ROLE", "PRIORITY", "FROM", "TO", "PLACE", "VERDICT"}};
  for (const v1::WeighedRow& row : response.rows()) {
    table.push_back({fmt::format("{}:{}", row.file(), row.line()), or_dash(row.role()),
                     std::to_string(row.priority()), clock_text(row.from_ms()),
                     clock_text(row.to_ms()), row.place(),
                     enum_words(v1::RowVerdict_Name(row.verdict()), "ROW_VERDICT_")});
  }
  if (table.size() > 1) report.parts.emplace_back(table);
  report.parts.emplace_back(response.caveat());
  return report;
}

}  // namespace

void add_day_commands(Commands& commands) {
  Family<DayFlags> family(commands);
  DayFlags& flags = family.flags();
  const auto of_person = [&](CommandLine line) {
    return line.number("id", flags.id, 1, largest_id, "A living person", Need::required);
  };
  const std::string about_at = "Such as 18:30 for today, or '12 18:30' for day 12; now if left out";
  add_day_flag(of_person(family.add("day", "Show a person's day", show_day)), flags.day);
  add_day_flag(add_paging_flags(family.add("timeline", "Show many people's day", show_timeline),
                                flags.paging),
               flags.day)
      .text("--sector", flags.sector, "Only those who are due in it that day")
      .text("--map", flags.map, "Only those who are due on it that day")
      .text("--place", flags.place, "Only those who are due there that day")
      .text("--role", flags.role, "Only its holders")
      .text("--pool", flags.pool, "Only its members")
      .flag("--by-place", flags.by_place, "In order of place, and not of person");
  add_paging_flags(
      family.add("who-is-at", "List those who are at a place, or are due there", show_attendance),
      flags.paging)
      .text("place", flags.place, "One of the world's places", Need::required)
      .text("--at", flags.at, about_at);
  of_person(family.add("why-here", "Say why a person is where they are", why_here))
      .text("--at", flags.at, about_at);
}

}  // namespace yonder::cli::ctl
