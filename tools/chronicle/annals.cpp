#include "tools/chronicle/annals.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "tools/chronicle/markup.h"

namespace yonder::chronicle {
namespace {

constexpr std::size_t max_entries = 20'000;

struct Entry {
  GameTime at;
  std::string_view sort;  // its class in the page
  std::string html;
};

std::string bold(std::string_view name) {
  return "<b>" + escaped(name) + "</b>";
}

std::string where_of(const World& world, const EventDef& event) {
  if (event.places.empty()) return escaped(world.atlas.sectors[event.sector].name);
  std::vector<std::string> names;
  names.reserve(event.places.size());
  for (const PlaceRef place : event.places)
    names.push_back(escaped(world.atlas.places[place].name));
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string tell(const World& world, const Occurrence& it) {
  const EventDef& event = world.events[it.event];
  std::string html = fmt::format("{} came to {}", bold(event.name), where_of(world, event));
  if (it.ended_at > it.began_at) html += " for " + in_words(it.ended_at - it.began_at);
  if (it.struck > 0) html += fmt::format(", and struck down {}", it.struck);
  return html + ".";
}

std::string tell(const DeathEntry& death) {
  const std::string roles =
      death.roles.empty() ? "" : escaped(fmt::format(" ({})", fmt::join(death.roles, ", ")));
  const std::string where = death.place.empty() ? "in " + death.map : "at " + death.place;
  if (death.killer_name.empty())
    return fmt::format("{}{} died of {} {}.", bold(death.victim_name), roles, escaped(death.cause),
                       escaped(where));
  return fmt::format("{}{} was killed by {} ({}) {}.", bold(death.victim_name), roles,
                     escaped(death.killer_name), escaped(death.cause), escaped(where));
}

std::string tell(const World& world, const Succession& it) {
  const std::map<std::string, std::string> standing{{"heirs", "an heir"},
                                                    {"kin", "of the same household"},
                                                    {"role", "a deputy"},
                                                    {"lodgers", "a lodger"},
                                                    {"pool", "a wanderer"}};
  const auto found = standing.find(it.step);
  return fmt::format("{}{} followed {} as {}, after {}.", bold(it.successor_name),
                     found == standing.end() ? "" : ", " + found->second + ",",
                     escaped(it.predecessor_name), escaped(world.roles[it.role].name),
                     in_words(it.at - it.vacant_since));
}

std::string tell(const World& world, const Interregnum& it) {
  return fmt::format("The post of {} that {} had held fell vacant, and {} {}.",
                     bold(world.roles[it.role].name), escaped(it.predecessor_name),
                     it.filled ? "stayed so for" : "was still so at the end, after",
                     in_words(it.length));
}

std::vector<Entry> entries_of(const World& world, const Chronicle& chronicle) {
  std::vector<Entry> entries;
  entries.reserve(chronicle.occurrences.size());
  for (const Occurrence& it : chronicle.occurrences)
    entries.push_back({it.began_at, "event", tell(world, it)});
  for (const Death& death : chronicle.deaths) {
    if (is_of_a_person(death) ||
        std::ranges::count(world.retention.keep_kinds, world.kinds[death.kind].name) > 0)
      entries.push_back({death.at, "death", tell(entry_of(world, death))});
  }
  for (const Interregnum& it : chronicle.vacancies) {
    if (!it.filled || (world.roles[it.role].essential && it.length >= game_day))
      entries.push_back({it.since, "vacancy", tell(world, it)});
  }
  for (const Succession& it : chronicle.successions)
    entries.push_back({it.at, "succession", tell(world, it)});
  // At one moment, a cause comes before its effect.
  std::ranges::sort(entries, {}, [](const Entry& it) {
    return std::tuple(it.at, it.sort != "event", it.sort != "death", std::string_view(it.html));
  });
  return entries;
}

// The first of them, and all that follow it with the same key. They are taken off the front.
std::span<const Entry> take_run(std::span<const Entry>& entries, const auto& key_of) {
  const auto key = key_of(entries.front());
  const auto end =
      std::ranges::find_if(entries, [&](const Entry& it) { return key_of(it) != key; });
  const std::span<const Entry> run(entries.begin(), end);
  entries = entries.subspan(run.size());
  return run;
}

std::string days_of(const Dates& dates, std::span<const Entry> entries) {
  std::string html;
  while (!entries.empty()) {
    const auto today = take_run(entries, [](const Entry& it) { return day_of(it.at); });
    const std::int64_t day = day_of(today.front().at);
    html +=
        fmt::format("<h3>{} <small>day {}</small></h3><ul>\n", escaped(dates.spell(day)), day + 1);
    for (const Entry& entry : today) {
      const std::int64_t minutes = since_midnight(entry.at).ms / game_minute.ms;
      html += fmt::format("<li class=\"{}\"><time>{:02}:{:02}</time><span>{}</span></li>\n",
                          entry.sort, minutes / 60, minutes % 60, entry.html);
    }
    html += "</ul>\n";
  }
  return html;
}

}  // namespace

std::string annals_of(const World& world, const Chronicle& chronicle) {
  const std::vector<Entry> all = entries_of(world, chronicle);
  if (all.empty()) return "<p>Nothing happened.</p>\n";
  const auto month_of = [&](const Entry& it) {
    const Date date = world.dates.date_of(day_of(it.at));
    return std::pair(date.year, date.month);
  };
  std::string html;
  for (auto rest = std::span(all).first(std::min(all.size(), max_entries)); !rest.empty();) {
    const std::span<const Entry> entries = take_run(rest, month_of);
    const auto [year, month] = month_of(entries.front());
    const auto count = [&](std::string_view sort) {
      return std::ranges::count(entries, sort, &Entry::sort);
    };
    html += fmt::format(
        "<details{}><summary><b>{}, year {}</b> <small>deaths {} · successions {} · events "
        "{}</small></summary>\n{}</details>\n",
        html.empty() ? " open" : "", escaped(world.dates.months[month].name), year, count("death"),
        count("succession"), count("event"), days_of(world.dates, entries));
  }
  if (all.size() > max_entries)
    html += fmt::format("<p>{} later entries are left out.</p>\n", all.size() - max_entries);
  return html;
}

}  // namespace yonder::chronicle
