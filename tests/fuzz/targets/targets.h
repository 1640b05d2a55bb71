// What the fuzzer can be aimed at. Each target takes any bytes, and throws or crashes only where
// the product is at fault.
#pragma once

#include <string>
#include <vector>

namespace yonder::test {

struct FuzzTarget {
  std::string name;
  std::vector<std::string> (*seeds)();
  // Says whether the product accepted the input.
  bool (*take)(const std::string& input);
};

FuzzTarget expression_target();
FuzzTarget graph_target();
FuzzTarget table_target();
FuzzTarget map_target();
FuzzTarget obj_target();
FuzzTarget recording_target();
FuzzTarget commands_target();

inline std::vector<FuzzTarget> fuzz_targets() {
  return {expression_target(), graph_target(),     table_target(),   map_target(),
          obj_target(),        recording_target(), commands_target()};
}

}  // namespace yonder::test
