// What the readers of scenarios, commands and players' rules share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/world/loading.h"

namespace yonder::formats {

struct ScriptFile {
  std::string file;
  std::string source;
};

// The file that `script` names, or else the definition's namesake in `folder`.
std::optional<ScriptFile> read_script(Loading& loading, Value definition, Value script,
                                      const std::string& folder);

void warn_of_unknown_verbs(const ScenarioDef& scenario, Diagnostics& diagnostics);

// The `fields` of world.yaml's `players`.
std::vector<FieldDef> read_player_fields(Loading& loading, Value written);

}  // namespace yonder::formats
