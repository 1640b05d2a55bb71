// A simulated player, with a client that follows docs/protocol.md: it joins again wherever it can,
// acknowledges receipts, and sends a command that has an id until it knows what became of it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tests/cluster/simulation/diary.h"
#include "tests/cluster/simulation/habits.h"
#include "tests/cluster/simulation/stream.h"

namespace yonder::cluster {

class Player {
 public:
  struct Surroundings {
    Scheduler& scheduler;
    Findings& findings;
    const Witness& witness;
    std::function<Entrance*()> any_entrance;  // may give null
    std::vector<std::string> everyone;
  };

  Player(const Surroundings& around, std::string name);

  void drop_stream();
  // Leaves the present stream open, for the server to end.
  void log_in_again();

  // From now on they go home, and there prove with one more command that they can still play.
  void calm_down() { calm_ = true; }
  // What they are still waiting for. Empty once they are at rest.
  std::string unrest() const;
  void close_diary() { diary_.close(biography()); }

 private:
  struct InDoubt {
    std::int64_t id = 0;
    Wish wish;
    Time sent_at{};
  };

  void think();
  void mind_streams();
  void act(Stream& stream);
  void begin(Stream& stream, Wish wish);
  void send_in_doubt(Stream& stream);
  void heard(Stream& stream, const v1::Update& update);
  void refused(Stream& stream, const v1::Refusal& refusal);
  void ended(const Stream& stream, Ending ending, const std::string& explanation);
  const Biography& biography() const { return around_.witness.biography(id_); }

  const Surroundings& around_;
  Scheduler& scheduler_;
  const std::string name_;
  const RecordId id_;
  Diary diary_;
  Habits habits_;
  std::shared_ptr<Stream> stream_;
  std::vector<std::shared_ptr<Stream>> older_streams_;
  std::optional<InDoubt> in_doubt_;
  std::int64_t last_id_ = 0;
  std::int64_t proof_id_ = 0;
  bool calm_ = false;
  bool proved_ = false;
};

}  // namespace yonder::cluster
