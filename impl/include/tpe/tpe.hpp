#pragma once

// The whole library.

#include "tpe/array_blocking_queue.hpp"
#include "tpe/blocking_queue.hpp"
#include "tpe/callback.hpp"
#include "tpe/duration.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/executor.hpp"
#include "tpe/executor_service.hpp"
#include "tpe/executors.hpp"
#include "tpe/future.hpp"
#include "tpe/future_task.hpp"
#include "tpe/linked_blocking_queue.hpp"
#include "tpe/pool_options.hpp"
#include "tpe/rejection_policies.hpp"
#include "tpe/synchronous_queue.hpp"
#include "tpe/task.hpp"
#include "tpe/task_id.hpp"
#include "tpe/thread.hpp"
#include "tpe/thread_factory.hpp"
#include "tpe/thread_pool_executor.hpp"
#include "tpe/unconfigurable_executor_service.hpp"
