// The one door into a sector: with its starting records, these are all that a replay needs.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/cell_key.h"
#include "sim/state/commands.h"
#include "sim/state/mail.h"
#include "sim/state/tempo.h"

namespace yonder {

// Holds a cell near or far whatever players do, until it is freed.
struct Pin {
  enum class As : std::uint8_t { free, near, far };
  CellKey cell;
  As as = As::free;

  static void fields(auto& self, auto& field) {
    field("cell", self.cell);
    field("as", self.as);
  }
};

struct Inputs {
  GameTime time;
  std::vector<Command> commands;
  std::vector<Mail> mail;
  std::vector<Pin> pins;
  std::vector<LedgerAnswer> answers;
  // For a first step: the cells that were near at the last commit. Until the sector has caught up,
  // no far fight begins in them.
  std::vector<CellKey> were_near;
  Tempo tempo;
  std::vector<SectorRef> full_sectors;  // all that are known to have no room for a player

  static void fields(auto& self, auto& field) {
    field("time", self.time);
    field("commands", self.commands);
    field("mail", self.mail);
    field("pins", self.pins);
    field("answers", self.answers);
    field("were_near", self.were_near);
    field("tempo", self.tempo);
    field("full_sectors", self.full_sectors);
  }
};

}  // namespace yonder
