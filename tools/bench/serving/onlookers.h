// The clients of the gateway's benchmark. Each has a connection of its own, decodes every update,
// and checks each mover against the parade.
#pragma once

#include <cstdint>
#include <string>

#include "tools/bench/serving/parade.h"

namespace yonder::bench::serving {

// Of all the clients, in the updates that brought a new tick after the warm-up.
struct Sightings {
  std::int64_t updates = 0;
  std::int64_t bytes = 0;
  std::int64_t moves = 0;
  std::int64_t strikes = 0;
  std::int64_t misplaced = 0;  // moves that did not lead to where the mover was
  std::int64_t entities = 0;   // in view at the end
  std::int64_t broken = 0;     // clients whose server broke the protocol

  std::string to_json() const;
  // Throws std::runtime_error, with the text, when that is no such JSON.
  static Sightings from_json(const std::string& text);
};

// Returns once the server has ended every stream.
Sightings look_on(const std::string& address, const Parade& parade);

}  // namespace yonder::bench::serving
