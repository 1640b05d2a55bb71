#pragma once

namespace yonder {

// Far above the gateway's own limit, so that a merely oversized command gets a refusal.
constexpr int max_request_bytes = 256 * 1024;

}  // namespace yonder
