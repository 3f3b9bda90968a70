#!/usr/bin/env ruby
# frozen_string_literal: true

require 'concurrent'
require_relative 'stage'

# The ThreadPoolExecutor of concurrent-ruby.
class ConcurrentRubyPort
  POLICIES = { 'abort' => :abort, 'callerRuns' => :caller_runs, 'discard' => :discard }.freeze

  GETTERS = {
    'poolSize' => :length, 'queueSize' => :queue_length, 'largestPoolSize' => :largest_length,
    'taskCount' => :scheduled_task_count, 'completedTaskCount' => :completed_task_count,
    'corePoolSize' => :min_length, 'maximumPoolSize' => :max_length,
    'isTerminating' => :shuttingdown?, 'isTerminated' => :shutdown?
  }.freeze

  def self.hello
    { protocol: 1, name: "concurrent-ruby #{Concurrent::VERSION}",
      timeResolution: 1000, # Its idle time is in whole seconds.
      calls: %w[create reset snapshot release throw execute executeNull shutdown shutdownNow
                awaitTermination],
      queues: %w[unbounded bounded], policies: POLICIES.keys,
      gauges: GETTERS.keys + ['isShutdown'] }
  end

  def self.kind_of_error(error)
    case error
    when Concurrent::RejectedExecutionError then 'rejected'
    when ArgumentError then 'invalid'
    else 'other'
    end
  end

  def initialize(config, stage)
    @stage = stage
    @pool = Concurrent::ThreadPoolExecutor.new(
      min_threads: config['core'], max_threads: config['max'], max_queue: config['capacity'],
      idletime: config['keepAlive'] / 1000, fallback_policy: POLICIES[config['policy']]
    )
  end

  def perform(verb, args)
    case verb
    when 'execute' then @pool.post { @stage.run_script(args[0]) }
    when 'executeNull' then @pool.post
    when 'shutdown' then @pool.shutdown
    when 'shutdownNow' then return kill
    when 'awaitTermination' then return @pool.wait_for_termination([args[0], 0].max / 1000.0)
    end
    nil
  end

  def read(gauge)
    gauge == 'isShutdown' ? !@pool.running? : @pool.public_send(GETTERS.fetch(gauge))
  end

  private

  # It hands no tasks back.
  def kill
    @pool.kill
    []
  end
end

Stage.serve(ConcurrentRubyPort)
