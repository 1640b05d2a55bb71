// Sees to it that each of a stream's commands gets exactly one answer. Answers come out of order,
// from the gateway and from more than one sector, so the `last_sequence` that a client is told
// never passes a command that is still out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/space/atlas.h"
#include "sim/state/commands.h"
#include "yonder/v1/update.pb.h"

namespace yonder {

struct Objection {
  v1::RefusalReason reason = v1::REFUSAL_REASON_UNSPECIFIED;
  std::string explanation;
};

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
  // What is held, in order. It now counts as out in that sector.
  std::vector<Command> release_to(SectorRef sector);
  void refuse_held(const Objection& objection) { refuse_all_in({}, objection); }

  // What a sector says of a command that is not out there is ignored.
  void refused_by(SectorRef sector, std::uint64_t sequence, Objection objection);
  void handled_by(SectorRef sector, std::uint64_t last_sequence);
  void refuse_all_in(SectorRef sector, const Objection& objection);

  // Says whether any of it is news.
  bool write(v1::Update& update);

 private:
  struct Out {
    std::uint64_t sequence = 0;
    std::uint64_t previous = 0;  // the highest before it
    SectorRef sector;            // none while it is held
    Command command;
  };

  std::uint64_t highest_ = 0;
  std::uint64_t last_written_ = 0;
  std::vector<Out> out_;
  std::vector<v1::Refusal> refusals_;
};

}  // namespace yonder
