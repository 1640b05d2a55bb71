#include "tools/chronicle/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/chronicle/annals.h"
#include "tools/chronicle/charts.h"
#include "tools/chronicle/markup.h"

namespace yonder::chronicle {
namespace {

constexpr std::size_t max_charts = 120;  // in one section
constexpr std::size_t max_rows = 12;     // in one table

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --ink: #22272e; --faint: #656d76; --rule: #dde1e6; --paper: #fff;
  --line: #2a69b0; --event: #c9501c; --death: #656d76; --succession: #2c8550; --vacancy: #b58500 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #dfe4ea; --faint: #98a1ab; --rule: #363d46; --paper: #16191d; --line: #6aa7e8 } }
body { max-width: 960px; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif;
  color: var(--ink); background: var(--paper); overflow-wrap: anywhere }
h1 { margin-bottom: 0 }
h2 { margin-top: 2rem; border-bottom: 1px solid var(--rule); font-size: 1.2rem }
h3 { margin: .8rem 0 .2rem; font-size: 1rem }
small, time, figcaption, dt, header p { color: var(--faint); font-weight: normal }
figcaption b { color: var(--ink) }
dl, .cards { display: grid; gap: 1rem 1.8rem; align-items: start }
dl { grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); align-items: end }
.cards { grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)) }
dd { margin: 0; font-size: 1.5rem }
figure { margin: 0 }
svg text { font-size: 11px; fill: var(--faint) }
svg rect { fill: var(--event); opacity: .35 }
.grid { stroke: var(--rule) }
.line { fill: none; stroke: var(--line); stroke-width: 1.5 }
.area { fill: var(--line); opacity: .1 }
table { width: 100%; border-collapse: collapse }
caption { text-align: left; font-weight: bold }
td { border-top: 1px solid var(--rule) }
td + td { text-align: right; white-space: nowrap }
summary { padding: .3rem 0; cursor: pointer }
ul { margin: 0 0 .6rem; padding: 0 }
li { display: flex; gap: .8rem; padding-left: .6rem; border-left: 3px solid var(--death) }
time { flex: none; font-variant-numeric: tabular-nums }
.event, .violation { border-color: var(--event); background: #c9501c1c }
.succession { border-color: var(--succession) }
.vacancy { border-color: var(--vacancy) }
)";

std::string headline_of(const World& world, const Chronicle& chronicle) {
  const Interregnum* longest = longest_essential_vacancy(world, chronicle);
  const auto item = [](std::string_view name, const auto& value) {
    return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", name, value);
  };
  return "<dl>" +
         item("People", fmt::format("{} → {}", chronicle.censuses.front().people,
                                    chronicle.censuses.back().people)) +
         item("People who died", people_died(chronicle)) +
         item("Of the first people", fmt::format("{:.0f}%", first_people_dead_percent(chronicle))) +
         item("Successions", chronicle.successions.size()) +
         item("Longest essential vacancy", longest ? in_words(longest->length) : "none") +
         item("Violations", chronicle.violations.size()) + "</dl>\n";
}

std::string violations_of(const Chronicle& chronicle) {
  std::string items;
  for (const std::string& violation : chronicle.violations)
    items += "<li class=\"violation\">" + escaped(violation) + "</li>\n";
  return items.empty() ? "" : "<h2>Violations</h2><ul>" + items + "</ul>\n";
}

using Rows = std::vector<std::pair<std::string, std::string>>;

std::string table_of(std::string_view caption, const Rows& rows) {
  if (rows.empty()) return {};
  std::string html = fmt::format("<table><caption>{}</caption>\n", caption);
  for (std::size_t at = 0; at < std::min(rows.size(), max_rows); ++at)
    html += fmt::format("<tr><td>{}<td>{}\n", escaped(rows[at].first), rows[at].second);
  if (rows.size() > max_rows)
    html += fmt::format("<tr><td><small>and {} more</small><td>\n", rows.size() - max_rows);
  return html + "</table>\n";
}

Rows greatest_first(const Counts& counts) {
  std::vector<std::pair<std::string, std::int64_t>> sorted(counts.begin(), counts.end());
  std::ranges::sort(sorted, {}, [](const auto& it) { return std::pair(-it.second, it.first); });
  Rows rows;
  rows.reserve(sorted.size());
  for (const auto& [name, count] : sorted) rows.emplace_back(name, std::to_string(count));
  return rows;
}

std::string tables_of(const World& world, const Chronicle& chronicle) {
  Counts monsters;
  for (const Death& death : chronicle.deaths)
    if (!is_of_a_person(death)) ++monsters[world.kinds[death.kind].name];
  Rows vacancies;
  std::vector<bool> listed(world.roles.size());
  for (const Interregnum& it : chronicle.vacancies) {
    if (listed[it.role.index]) continue;
    listed[it.role.index] = true;
    vacancies.emplace_back(world.roles[it.role].name + (it.filled ? "" : " (still vacant)"),
                           in_words(it.length));
  }
  return "<h2>In all</h2><div class=\"cards\">\n" +
         table_of("What people died of", greatest_first(deaths_by_cause(chronicle))) +
         table_of("Successions by step", greatest_first(successions_by_step(chronicle))) +
         table_of("Events", greatest_first(occurrences_by_event(world, chronicle))) +
         table_of("Longest vacancy by role", vacancies) +
         table_of("Monsters killed", greatest_first(monsters)) + "</div>\n";
}

Chart chart_of(const Chronicle& chronicle, std::string title, const auto& count_in) {
  Chart chart{std::move(title)};
  chart.counts.reserve(chronicle.censuses.size());
  for (const Census& census : chronicle.censuses) chart.counts.push_back(count_in(census));
  return chart;
}

// A chart for each name whose count changed, and a line for the rest.
std::string charts_by(const World& world, const Chronicle& chronicle, std::string_view heading,
                      const std::vector<std::string>& names,
                      std::vector<std::int64_t> Census::* counts) {
  std::string html;
  std::string steady;
  std::size_t charts = 0;
  for (std::size_t at = 0; at < names.size(); ++at) {
    const Chart chart =
        chart_of(chronicle, names[at], [&](const Census& census) { return (census.*counts)[at]; });
    const auto [least, most] = std::ranges::minmax(chart.counts);
    if (least < most && ++charts <= max_charts) html += figure_of(world, chronicle, chart);
    if (least == most && most > 0)
      steady += fmt::format("{}{} {}", steady.empty() ? "" : ", ", escaped(names[at]), most);
  }
  if (html.empty() && steady.empty()) return {};
  html = fmt::format("<h2>{}</h2><div class=\"cards\">\n{}</div>\n", heading, html);
  if (charts > max_charts) html += fmt::format("<p>{} more are left out.</p>", charts - max_charts);
  return steady.empty() ? html : html + "<p>The same at every count: " + steady + ".</p>\n";
}

std::string population_of(const World& world, const Chronicle& chronicle) {
  Chart all = chart_of(chronicle, "People", [](const Census& census) { return census.people; });
  all.wide = true;
  return "<h2>Population <small>with events marked</small></h2>\n" +
         figure_of(world, chronicle, all) +
         charts_by(world, chronicle, "By sector", world.atlas.sectors.names(), &Census::by_sector) +
         charts_by(world, chronicle, "By pool", world.pools.names(), &Census::by_pool) +
         charts_by(world, chronicle, "By role", world.roles.names(), &Census::by_role);
}

}  // namespace

std::string page_of(const World& world, const Chronicle& chronicle) {
  const auto date_of = [&](const Census& it) { return escaped(world.dates.spell(day_of(it.at))); };
  const std::string body = headline_of(world, chronicle) + violations_of(chronicle) +
                           population_of(world, chronicle) + tables_of(world, chronicle) +
                           "<h2>Day by day</h2>\n" + annals_of(world, chronicle);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>The chronicle of {0}</title>
<style>{1}</style>
<header><h1>The chronicle of {0}</h1><p>{2} to {3} · seed {4} · hash {5:016x}</p></header>
{6}</html>
)",
                     escaped(world.name), style, date_of(chronicle.censuses.front()),
                     date_of(chronicle.censuses.back()), chronicle.seed, chronicle.hash, body);
}

}  // namespace yonder::chronicle
