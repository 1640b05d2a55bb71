// Runs a whole world on one thread, with no database and no clock. It stands in for both: every
// tick's changes count as committed, and mail and the ledger's answers arrive at the next.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/sector/sector.h"

namespace yonder {

class Driver {
 public:
  // The world must outlive it. `adjust` may alter each founding record.
  Driver(const World& world, std::uint64_t seed, const std::function<void(Record&)>& adjust = {});

  // Sees each step of each sector.
  std::function<void(SectorRef, const Outputs&, const Changes&)> observer;
  // Says whether a piece of mail is late by another tick. What follows it to one address waits too.
  std::function<bool(const Mail&)> holds_back;
  // Every sector is told it. Ticks keep their length on the calendar.
  Tempo tempo;

  // Ticks while any sector is awake, and otherwise leaps from one due event to the next.
  void run_until(GameTime end);
  // Ticks until no mail is on its way.
  void settle();

  void send(Mail mail);
  void admit(const PlayerRecord& player);
  void submit(const Command& command);
  void pin(const Pin& pin);
  void trace(RecordId who);
  // As after a crash: the sector starts again from its records, and its bodies are lost.
  void reload(SectorRef sector);
  // As a server's hot reload. The world must have the same sectors, and takes the old one's place.
  void adopt(const World& world);

  GameTime time() const { return time_; }
  const Sector& sector(SectorRef ref) const { return *slots_.at(ref.index).sector; }
  // None for an id that the world does not have.
  SectorRef owner_of(RecordId id) const;
  std::vector<Record> records() const;
  // The same without a copy, each with the sector that owns it.
  void for_each_record(const std::function<void(const Record&, SectorRef)>& visit) const;
  const std::vector<Death>& ledger() const { return ledger_; }
  const std::vector<Succession>& successions() const { return successions_; }
  const std::vector<Transfer>& transfers() const { return transfers_; }
  std::uint64_t hash() const;

 private:
  struct Slot {
    std::optional<Sector> sector;
    Inputs inputs;
    bool awake = true;
    GameTime next_due = never;
  };
  struct Stored {
    Record record;
    SectorRef sector;
    bool arriving = false;
  };
  struct Posted {
    Mail mail;
    SectorRef handed_to;
  };

  // What content cannot run, as a database would keep it.
  struct SetAside {
    std::string json;
    std::string sector;
    bool arriving = false;
  };

  std::vector<Record> records_for(SectorRef sector) const;
  void reread_records(const World& world);
  void reread_mail(const World& world);
  void reread_history(const World& world);
  DeathEntry entry_at(std::size_t nth) const;
  void tick();
  void step(SectorRef ref);
  void hand_out_mail();
  void note_whether_full(SectorRef sector);
  void commit(SectorRef sector, const Changes& changes);
  LedgerAnswer answer(const LedgerQuestion& question) const;

  const World* world_;
  std::uint64_t seed_;
  GameTime time_;
  std::vector<Slot> slots_;
  std::vector<SectorRef> full_sectors_;  // each as of its last step
  std::map<RecordId, Stored> stored_;
  std::map<RecordId, SetAside> set_aside_;
  std::map<MailId, Posted> mail_;
  MailId last_mail_ = 0;
  std::vector<Death> ledger_;
  std::vector<DeathEntry> earlier_deaths_;  // the first of those, by the names that they had
  std::vector<Succession> successions_;
  std::vector<Transfer> transfers_;
};

}  // namespace yonder
