// Puts a question to a running sector, in whichever process that is. A question is a request of the
// public API, and `Questions` has what answers it.
//
// Any thread may call. Calls block for a few seconds at most, and wait out a sector's move. They
// throw the sector's Rejection, NOT_FOUND, UNAVAILABLE when it does not run, or as the store does.
#pragma once

#include <google/protobuf/message.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "sim/core/ids.h"

namespace yonder::admin {

template <class Response>
struct SectorAnswers {
  struct Answer {
    std::string sector;
    Response response;
  };
  std::vector<Answer> answers;      // in order of sector
  std::vector<std::string> absent;  // these did not run just then; tell the operator
};

class LiveSectors {
 public:
  using Request = google::protobuf::Message;

  virtual ~LiveSectors() = default;

  template <class Response>
  Response ask(const std::string& sector, const Request& request) {
    return parse<Response>(ask_one(sector, request));
  }

  // Asks the sector that has the record, and again if it has just left. A record that is buried, or
  // not run, is FAILED_PRECONDITION. A minion has none, and is looked for everywhere.
  template <class Response>
  Response ask_about(RecordId record, const Request& request) {
    return parse<Response>(ask_holder(record, request));
  }

  // One call to each shard, all at once.
  template <class Response>
  SectorAnswers<Response> ask_all(const Request& request) {
    SectorAnswers<std::string> raw = ask_every(request);
    SectorAnswers<Response> parsed{.absent = std::move(raw.absent)};
    parsed.answers.reserve(raw.answers.size());
    for (const auto& [sector, bytes] : raw.answers)
      parsed.answers.push_back({sector, parse<Response>(bytes)});
    return parsed;
  }

 private:
  template <class Response>
  static Response parse(const std::string& bytes) {
    Response response;
    if (!response.ParseFromString(bytes)) throw std::runtime_error("a shard's answer is malformed");
    return response;
  }

  virtual std::string ask_one(const std::string& sector, const Request& request) = 0;
  virtual std::string ask_holder(RecordId record, const Request& request) = 0;
  virtual SectorAnswers<std::string> ask_every(const Request& request) = 0;
};

}  // namespace yonder::admin
