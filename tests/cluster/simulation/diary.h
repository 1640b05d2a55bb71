// What one player was told over all their streams, held against what was stored.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tests/cluster/simulation/witness.h"
#include "yonder/v1/receipt.pb.h"
#include "yonder/v1/welcome.pb.h"

namespace yonder::cluster {

class Diary {
 public:
  Diary(std::string name, Findings& findings) : name_(std::move(name)), findings_(findings) {}

  // `previous` is the number of the receipt before it in its stream, or zero. `definitions`
  // are the stream's.
  void receipt(const v1::Receipt& told, std::int64_t previous, const v1::Definitions& definitions,
               const Biography& stored);
  std::int64_t last_receipt() const { return last_receipt_; }

  // Of a command with an id, each time that it is sent.
  void sent(std::int64_t id, bool gives_receipt);
  // One sending was refused in a way that promises that it changed nothing.
  void refused(std::int64_t id) { --commands_[id].in_doubt; }
  // The sheet has shown it as the last that was accepted.
  void confirmed(std::int64_t id) { commands_[id].confirmed = true; }

  // Once the player has had time to hear everything.
  void close(const Biography& stored);

 private:
  struct Attempts {
    int in_doubt = 0;
    bool gives_receipt = false;
    bool confirmed = false;
  };

  void take_in(const Receipt& receipt);
  void check_commands(const Biography& stored);

  std::string name_;
  Findings& findings_;
  std::int64_t last_receipt_ = 0;
  std::map<std::string, std::int64_t> holdings_;  // by the receipts alone
  std::map<std::int64_t, Attempts> commands_;
};

}  // namespace yonder::cluster
