// A sector is a deterministic function of its content, its seed and its inputs. It has no clock,
// socket or database: a server and a headless run differ only in who calls `step`.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/inspect/census.h"
#include "sim/sector/phases.h"
#include "sim/state/changes.h"
#include "sim/state/inputs.h"
#include "sim/state/moment.h"

namespace yonder {

namespace scenario {
class Runner;
}

struct Outputs {
  Frame frame;
  std::vector<std::string> reports;
  bool awake = false;  // it needs the next tick; if not, it may sleep until `next_due` or an input
  GameTime next_due = never;
};

// What content says that a sector should have. Those that the world has already are to be ignored.
std::vector<Record> founding_records(const Moment& start);

class Sector {
 public:
  // Recovery, a move to another shard and a first start are all this. The world must outlive it.
  // A sector that content no longer has is given no ref, and hands all its records over.
  Sector(const Moment& start, std::vector<Record> records);
  Sector(Sector&&) noexcept;
  ~Sector();

  Outputs step(const Inputs& inputs, const PhaseEnded& ended = {});

  // What the ticks since the last call have made of the records. Taking it changes no outcome.
  Changes take_changes();
  std::size_t waiting_changes() const;

  // Writes every body into its record, before the sector is given up.
  void save_bodies();

  // Goes on with other content, `start.world`, in which this sector has the same name. First step
  // it to the present, call `save_bodies`, and commit all its changes, at `start.time`. `records`
  // are what the database then has, loaded through the new world as for a new Sector. The ticks
  // count on. Nothing keeps the old world once this returns. If it throws, the sector is of no use.
  void adopt(const Moment& start, std::vector<Record> records);

  // From now on, notes what each node of that brain does. It changes no outcome.
  void trace(RecordId who);
  void untrace(RecordId who);

  GameTime time() const;
  std::vector<CellKey> near_cells() const;
  // All that the frames so far have put in these cells, as if it were entering now.
  std::vector<CellChanges> portray(std::span<const CellKey> cells) const;
  Census census() const;
  const SectorState& state() const;
  const scenario::Runner& scenarios() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace yonder
