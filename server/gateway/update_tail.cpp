#include "server/gateway/update_tail.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "server/gateway/wire.h"
#include "yonder/v1/game_service.pb.h"

namespace yonder {
namespace {

using Coded = google::protobuf::io::CodedOutputStream;

constexpr std::size_t most_varint32_bytes = 5;
constexpr std::size_t most_varint64_bytes = 10;
// Two tags with lengths, and a handle and a target with their tags.
constexpr std::size_t most_around_condition =
    3 * (1 + most_varint32_bytes) + 1 + most_varint64_bytes;

std::uint32_t zigzag(std::int32_t value) {
  return (static_cast<std::uint32_t>(value) << 1) ^ static_cast<std::uint32_t>(value >> 31);
}

void append_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<char>(value | 0x80));
  out.push_back(static_cast<char>(value));
}

void append_number(std::string& out, int field, std::uint64_t value) {
  append_varint(out, field << 3);
  append_varint(out, value);
}

void append_length(std::string& out, int field, std::size_t length) {
  append_varint(out, field << 3 | 2);
  append_varint(out, length);
}

void append_bytes(std::string& out, int field, std::string_view bytes) {
  append_length(out, field, bytes.size());
  out += bytes;
}

std::string response_of(int field, const google::protobuf::Message& body, std::string_view tail) {
  const std::size_t size = body.ByteSizeLong();
  std::string bytes;
  bytes.reserve(1 + most_varint32_bytes + size + tail.size());
  append_length(bytes, field, size + tail.size());
  bytes.append(size, '\0');
  google::protobuf::io::ArrayOutputStream array(bytes.data() + bytes.size() - size,
                                                static_cast<int>(size));
  Coded coded(&array);
  coded.SetSerializationDeterministic(true);
  body.SerializeWithCachedSizes(&coded);
  coded.Trim();
  bytes += tail;
  return bytes;
}

}  // namespace

std::string_view UpdateTail::List::bytes() const {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): protobuf writes unsigned bytes
  return {reinterpret_cast<const char*>(room.data()), used};
}

void UpdateTail::clear() {
  fields_.clear();
  handles_.used = offsets_.used = headings_.used = pitches_.used = 0;
  pitched_ = false;
}

const std::string& UpdateTail::add_own(const MirroredBody& body, RecordId target,
                                       const PlayerStatus& status) {
  wire::write(lexicon_, body.appearance, status, own_);
  own_.SerializeToString(&nested_);
  append_condition(v1::Own::kConditionFieldNumber, body, target);
  add_nested(v1::Update::kOwnFieldNumber);
  return nested_;
}

std::size_t UpdateTail::add_appeared(std::uint32_t handle, const MirroredBody& body,
                                     RecordId target) {
  v1::Entity entity;
  entity.set_handle(handle);
  wire::write(body, entity);
  entity.SerializeToString(&nested_);
  if (!body.sort) append_condition(v1::Entity::kConditionFieldNumber, body, target);
  return add_nested(v1::Update::kAppearedFieldNumber);
}

std::size_t UpdateTail::add_change(std::uint32_t handle, const MirroredBody& body,
                                   RecordId target) {
  nested_.clear();
  append_number(nested_, v1::Change::kHandleFieldNumber, handle);
  append_condition(v1::Change::kConditionFieldNumber, body, target);
  return add_nested(v1::Update::kChangedFieldNumber);
}

std::size_t UpdateTail::add_move(std::uint32_t handle, const Pose& from, const Pose& to) {
  if (headings_.used == headings_.room.size()) {
    const std::size_t moves = 2 * headings_.used + 1;
    handles_.room.resize(moves * most_varint32_bytes);
    offsets_.room.resize(moves * 3 * most_varint32_bytes);
    headings_.room.resize(moves);
    pitches_.room.resize(moves);
  }
  const glm::ivec3 offset_cm = to.position_cm - from.position_cm;
  std::uint8_t* const handle_at = handles_.end();
  std::uint8_t* const offsets_at = offsets_.end();
  std::uint8_t* at = Coded::WriteVarint32ToArray(zigzag(offset_cm.x), offsets_at);
  at = Coded::WriteVarint32ToArray(zigzag(offset_cm.y), at);
  at = Coded::WriteVarint32ToArray(zigzag(offset_cm.z), at);
  const std::size_t offset_bytes = at - offsets_at;
  const std::size_t handle_bytes = Coded::WriteVarint32ToArray(handle, handle_at) - handle_at;
  offsets_.used += offset_bytes;
  handles_.used += handle_bytes;
  headings_.room[headings_.used++] = to.heading;
  pitches_.room[pitches_.used++] = static_cast<std::uint8_t>(to.pitch);
  pitched_ |= to.pitch != 0;
  return handle_bytes + offset_bytes + (to.pitch == 0 ? 1 : 2);
}

std::size_t UpdateTail::most_for_change(const MirroredBody& body) const {
  return most_around_condition + encoded(*body.condition).size();
}

std::size_t UpdateTail::most_for_move(std::uint32_t handle, const Pose& from, const Pose& to) {
  const glm::ivec3 offset_cm = to.position_cm - from.position_cm;
  const std::uint32_t widest = zigzag(offset_cm.x) | zigzag(offset_cm.y) | zigzag(offset_cm.z);
  return Coded::VarintSize32(handle) + 3 * Coded::VarintSize32(widest) + (to.pitch == 0 ? 1 : 2);
}

std::string UpdateTail::response_with(const v1::Update& update) {
  close_moves();
  return response_of(v1::PlayResponse::kUpdateFieldNumber, update, fields_);
}

const std::string& UpdateTail::encoded(const SharedCondition& condition) const {
  if (condition.encoded.empty()) {
    v1::Condition message;
    wire::write(lexicon_, condition.appearance, message);
    message.SerializeToString(&condition.encoded);
  }
  return condition.encoded;
}

void UpdateTail::append_condition(int field, const MirroredBody& body, RecordId target) {
  const std::string& shared = encoded(*body.condition);
  const std::size_t target_bytes = target ? 1 + Coded::VarintSize64(target.value) : 0;
  append_length(nested_, field, shared.size() + target_bytes);
  nested_ += shared;
  if (target) append_number(nested_, v1::Condition::kTargetIdFieldNumber, target.value);
}

std::size_t UpdateTail::add_nested(int field) {
  const std::size_t before = fields_.size();
  append_bytes(fields_, field, nested_);
  return fields_.size() - before;
}

void UpdateTail::close_moves() {
  if (headings_.used == 0) return;
  nested_.clear();
  append_bytes(nested_, v1::Moves::kHandlesFieldNumber, handles_.bytes());
  append_bytes(nested_, v1::Moves::kOffsetsCmFieldNumber, offsets_.bytes());
  append_bytes(nested_, v1::Moves::kHeadingsFieldNumber, headings_.bytes());
  // So that walkers pay nothing for it.
  if (pitched_) append_bytes(nested_, v1::Moves::kPitchesFieldNumber, pitches_.bytes());
  add_nested(v1::Update::kMovesFieldNumber);
}

std::string response_with(const v1::Welcome& welcome) {
  return response_of(v1::PlayResponse::kWelcomeFieldNumber, welcome, {});
}

}  // namespace yonder
