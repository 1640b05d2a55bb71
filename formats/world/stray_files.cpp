// Every content file but one is optional, so a misspelt name would otherwise go unnoticed.
#include <absl/strings/ascii.h>

#include <algorithm>

#include "formats/folder.h"
#include "formats/world/parts.h"
#include "sim/core/text.h"

namespace yonder::formats {
namespace {

bool looks_like_content(const std::filesystem::path& name) {
  const std::string extension = absl::AsciiStrToLower(name.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".csv" || extension == ".tsv";
}

// Google Sheets names a download "World - items.csv", and a browser the next "items (1).csv".
bool may_stand_for(const std::filesystem::path& name, const std::filesystem::path& known) {
  const std::string stem = absl::AsciiStrToLower(name.stem().string());
  const std::string meant = known.stem().string();
  return looks_like_content(name) &&
         (stem == meant || stem.ends_with(" - " + meant) || stem.starts_with(meant + " ("));
}

}  // namespace

void warn_of_stray_files(Loading& loading) {
  const std::vector<std::string> known{"activities.yaml", "factions.yaml",  "graphs",
                                       "kinds.csv",       "kinds.yaml",     "lines.yaml",
                                       "people.csv",      "pools.yaml",     "roles.yaml",
                                       "scenarios.yaml",  "scenarios",      "scenes",
                                       "schedules.csv",   "skills.yaml",    "world.yaml",
                                       "commands",        "commands.yaml",  "containers.yaml",
                                       "formulas.yaml",   "items.csv",      "items.yaml",
                                       "loot.yaml",       "spawns.yaml",    "stats.yaml",
                                       "statuses.yaml",   "schedules.yaml", "temperaments.yaml",
                                       "households.yaml", "events.yaml",    "tallies.yaml",
                                       "tasks.yaml",      "space",          "quests",
                                       "selectors.yaml",  "points.yaml",    "squads.yaml",
                                       "director.yaml",   "levels",         "courses.yaml",
                                       "gains.yaml"};
  for (const std::filesystem::path& name : visible_names_in(loading.folder)) {
    if (std::ranges::count(known, name.string()) > 0) continue;
    if (name.string().ends_with('~') || name.extension() == ".bak") continue;
    std::string hint = suggestion(name.string(), known);
    for (const std::string& file : known)
      if (hint.empty() && may_stand_for(name, file)) hint = "; did you mean '" + file + "'?";
    if (!hint.empty()) loading.diagnostics.warning({name.string()}, "this file is not read" + hint);
  }
  for (const std::filesystem::path& name : visible_names_in(loading.folder / "graphs")) {
    if (looks_like_content(name) && name.extension() != ".yaml")
      loading.diagnostics.warning({"graphs/" + name.string()},
                                  "this file is not read; a graph's name ends in .yaml");
  }
}

}  // namespace yonder::formats
