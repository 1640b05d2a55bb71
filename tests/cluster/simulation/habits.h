// What a simulated player chooses to do, from what their client shows.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/cluster/simulation/scheduler.h"
#include "tools/client/picture.h"

namespace yonder::cluster {

struct Wish {
  enum class Sort : std::uint8_t {
    passing,    // sent once, with no id
    lasting,    // has an id, and is sent until its fate is known
    receipted,  // likewise, and gives exactly one receipt
  };

  // Made anew for each sending, since the ids of items and portals hold for one stream.
  std::function<v1::Command(const client::Picture&)> command;
  Sort sort = Sort::passing;
};

class Habits {
 public:
  Habits(Scheduler& scheduler, std::vector<std::string> everyone)
      : scheduler_(scheduler),
        everyone_(std::move(everyone)),
        home_(scheduler.chance(0.5) ? "town" : "farm") {}

  std::optional<Wish> next(const client::Picture& picture);
  // Only rises and walks home, where nothing attacks and there is room for all.
  std::optional<Wish> go_home(const client::Picture& picture) const;
  bool is_home(const client::Picture& picture) const;

 private:
  std::optional<Wish> keep_company(const client::Picture& picture);
  std::optional<Wish> trade(const client::Picture& picture);
  std::optional<Wish> shop(const client::Picture& picture);
  std::optional<Wish> hunt(const client::Picture& picture);

  Scheduler& scheduler_;
  std::vector<std::string> everyone_;
  std::string home_;
  std::string map_;
  std::string next_map_;
  Time leaves_at_{};
};

}  // namespace yonder::cluster
