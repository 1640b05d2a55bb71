// What is stored, and names something that the content lacks.
#pragma once

#include "yonder/v1/content_service.pb.h"

namespace yonder {
class Visit;
}

namespace yonder::admin {

struct Office;

v1::ListLeftoversResponse list_leftovers(const Office& office,
                                         const v1::ListLeftoversRequest& request);
v1::ListLeftoversResponse leftovers_in(Visit& visit, const v1::ListLeftoversRequest& request);

}  // namespace yonder::admin
