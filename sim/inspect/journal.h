// The latest of what has happened in a sector, for any number of readers who each keep their own
// place. Nothing is worded until it is read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

constexpr std::size_t max_journal_entries = 4096;  // of strikes, and of all else

struct Entry {
  Tick tick = 0;
  GameTime time;
  Incident incident;
};

// Entries are numbered from zero, and the oldest go.
class Entries {
 public:
  std::int64_t first() const { return end_ - std::ssize(kept_); }
  std::int64_t end() const { return end_; }
  const Entry& operator[](std::int64_t number) const { return kept_.at(number - first()); }

  void add(Entry entry);
  // They are numbered all the same, so that a reader can tell what it has missed.
  void pass_over(std::size_t count);

 private:
  std::deque<Entry> kept_;
  std::int64_t end_ = 0;
};

class Journal {
 public:
  // After every tick. `changes` may still hold those of earlier ones.
  void read_tick(const SectorState& state, const Changes& changes, const Frame& frame,
                 std::span<const std::string> reports);
  // There are too many to keep for nobody.
  void keep_strikes_until(Tick tick) { strikes_until_ = tick; }

  const Entries& incidents() const { return incidents_; }
  const Entries& strikes() const { return strikes_; }

 private:
  // How far it has read a list of rows that grows until a commit takes it.
  struct Bookmark {
    std::size_t count = 0;
    RecordId last;

    template <class Row>
    std::span<const Row> unread(const std::vector<Row>& rows);
  };

  void add(const SectorState& state, Incident incident);
  void read_changes(const SectorState& state, const Changes& changes);
  void read_bodies(const SectorState& state);
  void read_speech(const SectorState& state, const Frame& frame);
  void read_strikes(const SectorState& state);

  Entries incidents_;
  Entries strikes_;
  Tick strikes_until_ = 0;
  Bookmark deaths_;
  Bookmark successions_;
  Bookmark acts_;
};

std::string sentence_of(const World& world, const Incident& incident);

}  // namespace yonder::inspect
