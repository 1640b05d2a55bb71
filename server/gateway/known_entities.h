// The entities that one client knows of, or is about to. They lie side by side, and each remembers
// who came after it in the last survey, which nearly always saves the next survey a search.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "server/gateway/mirror.h"

namespace yonder {

// As the client was last told.
struct KnownEntity {
  RecordId id;
  Pose pose;
  std::shared_ptr<const SharedCondition> condition;
  RecordId target;
  std::uint32_t handle = 0;  // zero while it waits to appear
  std::uint32_t waited = 0;  // updates that had no room for its news
  std::uint32_t follower = 0;
  bool surveyed = false;
  bool retell = false;  // its condition is in the terms of older content
};

class KnownEntities {
 public:
  // Holds until the next sweep.
  using Index = std::uint32_t;
  static constexpr Index nobody = 0xffff'ffff;

  KnownEntity& operator[](Index index) { return all_[index]; }
  std::size_t size() const { return all_.size(); }
  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }

  bool was_sent(RecordId id) const {
    const Index index = find(id);
    return index != nobody && all_[index].handle != 0;
  }

  // Going through them in order also brings them into the cache, which the guesses could not.
  void begin_survey() {
    for (KnownEntity& known : all_) known.surveyed = false;
  }

  // `previous` is the one that this survey met last, or nobody.
  Index find_after(Index previous, RecordId id) const {
    const Index guess = previous == nobody ? 0 : all_[previous].follower;
    return guess < all_.size() && all_[guess].id == id ? guess : find(id);
  }

  Index add(RecordId id) {
    const auto index = static_cast<Index>(all_.size());
    all_.push_back({.id = id});
    indices_.emplace(id, index);
    return index;
  }

  void mark_surveyed(Index previous, Index index) {
    if (previous != nobody) all_[previous].follower = index;
    all_[index].surveyed = true;
  }

  // Forgets those whom the survey did not meet, and shows each to `part`.
  void sweep(const auto& part) {
    for (Index index = 0; index < all_.size();) {
      if (all_[index].surveyed) {
        ++index;
        continue;
      }
      part(all_[index]);
      indices_[all_.back().id] = index;
      indices_.erase(all_[index].id);
      std::swap(all_[index], all_.back());
      all_.pop_back();
    }
  }

 private:
  Index find(RecordId id) const {
    const auto found = indices_.find(id);
    return found == indices_.end() ? nobody : found->second;
  }

  std::vector<KnownEntity> all_;
  absl::flat_hash_map<RecordId, Index> indices_;
};

}  // namespace yonder
