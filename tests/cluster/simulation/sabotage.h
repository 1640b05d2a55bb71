#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace yonder::cluster {

// Something that the cluster is not built to survive, to show that the simulation notices.
enum class Sabotage : std::uint8_t {
  none,
  no_fence,
  no_retry_guard,
  endless_outage,
  restless_operator,  // who goes on moving sectors after the faults
};

constexpr auto sabotage_names = std::to_array<std::string_view>(
    {"none", "no-fence", "no-retry-guard", "endless-outage", "restless-operator"});

}  // namespace yonder::cluster
