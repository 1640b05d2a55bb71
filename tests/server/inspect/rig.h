// InspectService's real questions, lookouts and feeds, over a world that a test steps. Only the
// routing between them is left out.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/inspect_service.h"
#include "server/admin/live/live_sectors.h"
#include "server/shard/visit.h"
#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {

class StagedVisit : public Visit, Debugging {
 public:
  StagedVisit(const Stage& stage, SectorRef sector)
      : stage_(stage), ref_(sector), lease_{stage.world->atlas.sectors[sector].name} {
    begin_epoch();
  }

  void begin_epoch() {
    ++lease_.epoch;
    lookouts_.clear();
    admin::add_inspect_lookouts(lookouts_);
  }
  void ticked(const Outputs& outputs) {
    for (const auto& one : lookouts_) one->ticked(*this, outputs);
  }

  Sector& sector() override { return const_cast<Sector&>(stage_.driver.sector(ref_)); }
  const Lease& lease() const override { return lease_; }
  Instant now() const override { return clock += each_look_takes; }
  GameTime calendar_time() const override { return stage_.driver.time(); }
  TickFigures figures() const override { return {}; }
  std::span<const Leftovers> leftovers() const override { return {}; }
  Debugging& debugging() override { return *this; }
  const std::optional<Hold>& hold() const override { return hold_; }
  void set_hold(std::optional<Hold> held) override { hold_ = std::move(held); }
  const Recorder* recorder() const override { return nullptr; }
  void set_recorder(std::shared_ptr<Recorder>) override {}

  bool runs = true;
  mutable Instant clock;
  Instant::duration each_look_takes{};  // at the clock

 private:
  std::span<const std::unique_ptr<Lookout>> lookouts() const override { return lookouts_; }

  const Stage& stage_;
  SectorRef ref_;
  Lease lease_;
  std::optional<Hold> hold_;
  std::vector<std::unique_ptr<Lookout>> lookouts_;
};

class Inspected : public Stage, public admin::LiveSectors {
 public:
  explicit Inspected(std::shared_ptr<const World> loaded) : Stage(std::move(loaded)) {
    admin::add_inspect_questions(questions_);
    for (const SectorRef ref : world->atlas.sectors.refs())
      visits.try_emplace(world->atlas.sectors[ref].name, *this, ref);
    driver.observer = [this, inner = driver.observer](SectorRef sector, const Outputs& outputs,
                                                      const Changes& changes) {
      inner(sector, outputs, changes);
      visits.at(world->atlas.sectors[sector].name).ticked(outputs);
    };
  }
  explicit Inspected(const Sketch& sketch) : Inspected(sketch.load()) {}

  void load_again(const std::string& sector) {
    mirror.clear();
    driver.reload(world->atlas.sectors.find(sector));
    visits.at(sector).begin_epoch();
  }

  template <class Request, class Response>
  Response about(RecordId id) {
    Request request;
    request.set_entity_id(id.value);
    return ask_about<Response>(id, request);
  }

  std::map<std::string, StagedVisit> visits;
  CurrentWorld content{{world, "print"}};
  Database database;
  admin::Office office{content, database, *this};

 private:
  std::string ask_one(const std::string& sector, const Request& request) override {
    StagedVisit& visit = visits.at(sector);
    if (!visit.runs) throw admin::Rejection(grpc::StatusCode::UNAVAILABLE, "it does not run");
    return questions_.answer(visit, request.GetDescriptor()->full_name(),
                             request.SerializeAsString());
  }
  std::string ask_holder(RecordId record, const Request& request) override {
    for (auto& [name, visit] : visits) {
      const SectorState& state = visit.sector().state();
      if (state.records.has(record) || state.bodies.find(record)) return ask_one(name, request);
    }
    throw admin::Rejection(grpc::StatusCode::NOT_FOUND, "nobody has it");
  }
  admin::SectorAnswers<std::string> ask_every(const Request& request) override {
    admin::SectorAnswers<std::string> every;
    for (const auto& [name, visit] : visits) {
      if (visit.runs)
        every.answers.push_back({name, ask_one(name, request)});
      else
        every.absent.push_back(name);
    }
    return every;
  }

  admin::Questions questions_;
};

}  // namespace yonder::test
