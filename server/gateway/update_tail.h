// The fields of an Update that most of its bytes go to, encoded as they are added. Protobuf takes
// fields in any order, so they follow whatever the generated class writes. That spares an object
// for each, and lets all who see a body share the bytes of its condition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/gateway/lexicon.h"
#include "server/gateway/mirror.h"
#include "yonder/v1/update.pb.h"

namespace yonder {

// One serves all streams in turn, and keeps its memory.
class UpdateTail {
 public:
  explicit UpdateTail(const Lexicon& lexicon) : lexicon_(lexicon) {}

  void clear();
  // In each, `target` is the body's or none. This returns the bytes, until the next call.
  const std::string& add_own(const MirroredBody& body, RecordId target, const PlayerStatus& status);
  // These return how many bytes they took.
  std::size_t add_appeared(std::uint32_t handle, const MirroredBody& body, RecordId target);
  std::size_t add_change(std::uint32_t handle, const MirroredBody& body, RecordId target);
  std::size_t add_move(std::uint32_t handle, const Pose& from, const Pose& to);

  // No less than those two would take.
  std::size_t most_for_change(const MirroredBody& body) const;
  static std::size_t most_for_move(std::uint32_t handle, const Pose& from, const Pose& to);

  // A PlayResponse that holds the update with this tail.
  std::string response_with(const v1::Update& update);

 private:
  // One of the parallel lists of moves.
  struct List {
    std::vector<std::uint8_t> room;
    std::size_t used = 0;

    std::uint8_t* end() { return room.data() + used; }
    std::string_view bytes() const;
  };

  const std::string& encoded(const SharedCondition& condition) const;
  void append_condition(int field, const MirroredBody& body, RecordId target);
  std::size_t add_nested(int field);
  void close_moves();

  const Lexicon& lexicon_;
  v1::Own own_;
  std::string fields_;
  std::string nested_;  // the message that is being added
  List handles_;
  List offsets_;
  List headings_;
  List pitches_;
  bool pitched_ = false;
};

// With the entries of maps in order, and not as their hashes fall.
std::string response_with(const v1::Welcome& welcome);

}  // namespace yonder
