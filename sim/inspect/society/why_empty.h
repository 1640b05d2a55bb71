// Why a post is empty. A post, its pools and its successor may be in different sectors, so this
// works from their records, however those were come by.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/ledger.h"
#include "sim/state/posts.h"
#include "sim/state/world.h"

namespace yonder::inspect {

struct PostFacts {
  const PostRecord& post;
  std::span<const PoolRecord> pools;  // those of its chain
  std::string holder_name;
  std::string successor_name;
  std::optional<DeathEntry> death;  // of its holder, or else of its predecessor, if they are dead
};

struct WhyEmpty {
  enum class Stage : std::uint8_t { held, resting, asking, at_pool, successor_on_the_way };

  Stage stage = Stage::held;
  std::vector<std::string> sentences;
  GameTime next = never;
  PoolRef pool;                     // in whose queue it is
  std::int32_t place_in_queue = 0;  // from 1
};

WhyEmpty why_empty(const World& world, const PostFacts& facts);

std::string_view name_of(Parting parting);

}  // namespace yonder::inspect
