// A loop over independent tasks on a few threads.
#pragma once

#include <cstddef>
#include <functional>

namespace hmm {

// Runs body(task, worker) for each task below `tasks`, started in order, on up to `threads`
// workers. Worker 0 is the calling thread. After an exception no task starts, and that of the
// lowest task is rethrown, so that the error does not depend on the number of threads.
// The calling thread runs `while_waiting` every few milliseconds once only the others have work.
void parallel_for(size_t tasks, size_t threads,
                  const std::function<void(size_t task, size_t worker)>& body,
                  const std::function<void()>& while_waiting = {});

}  // namespace hmm
