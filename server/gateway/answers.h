// Sees to it that each of a stream's commands gets exactly one answer. Answers come out of order,
// from the gateway and from more than one sector, so the `last_sequence` that a client is told
// never passes a command that is still out.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/gateway/carry_over.h"
#include "server/gateway/objection.h"
#include "sim/space/atlas.h"
#include "sim/state/commands.h"
#include "yonder/v1/update.pb.h"

namespace yonder {

class Answers {
 public:
  std::uint64_t highest() const { return highest_; }
  // Commands that are out, and refusals not yet written.
  std::size_t owed() const { return out_.size() + refusals_.size(); }

  // A new command meets one of these three.
  void accept(std::uint64_t sequence);
  void refuse(std::uint64_t sequence, Objection objection);
  // With no sector, it is held.
  void await(const Command& command, SectorRef sector);

  // Holds again what is out in a sector that has applied none of it.
  void take_back(SectorRef sector);
  // What is held, in order. It now counts as out in that sector. What has lapsed is refused.
  std::vector<Command> release_to(SectorRef sector);
  void refuse_held(const Objection& objection) { refuse_all_in({}, objection); }

  // What a sector says of a command that is not out there is ignored.
  void refused_by(SectorRef sector, std::uint64_t sequence, Objection objection);
  void handled_by(SectorRef sector, std::uint64_t last_sequence);
  void refuse_all_in(SectorRef sector, const Objection& objection);

  void adopt(const CarryOver& carry);

  // Says whether any of it is news.
  bool write(v1::Update& update);

 private:
  struct Out {
    std::uint64_t sequence = 0;
    std::uint64_t previous = 0;  // the highest before it
    SectorRef sector;            // none while it is held
    Command command;
    // It names what a reload has removed. The sector that has it may still accept it.
    std::optional<Objection> lapsed;
  };

  std::uint64_t highest_ = 0;
  std::uint64_t last_written_ = 0;
  std::vector<Out> out_;
  std::vector<v1::Refusal> refusals_;
};

}  // namespace yonder
