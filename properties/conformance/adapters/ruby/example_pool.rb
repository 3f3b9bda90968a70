# frozen_string_literal: true

# The least pool that grows, queues, retires and shuts down as Java's does. One lock guards it all.
class ExamplePool
  # The pool is full or shut down.
  class Rejected < StandardError; end

  def initialize(core, max, keep_alive, capacity)
    raise ArgumentError if core.negative? || max < [core, 1].max || keep_alive.negative?

    @core = core
    @max = max
    @keep_alive = keep_alive
    @capacity = capacity
    @lock = Thread::Mutex.new
    @changed = Thread::ConditionVariable.new
    @queue = []
    @size = 0
    @shut_down = false
  end

  def execute(&task)
    @lock.synchronize do
      raise Rejected if @shut_down
      return add_worker(task) if @size < @core
      return enqueue(task) if @queue.size < @capacity
      raise Rejected if @size >= @max

      add_worker(task)
    end
  end

  def shutdown
    @lock.synchronize do
      @shut_down = true
      @changed.broadcast
    end
  end

  def size = @lock.synchronize { @size }
  def queue_size = @lock.synchronize { @queue.size }
  def terminated? = @lock.synchronize { @shut_down && @size.zero? }

  private

  def enqueue(task)
    @queue << task
    @changed.signal
    add_worker(nil) if @size.zero?
  end

  def add_worker(first_task)
    @size += 1
    Thread.new do
      first_task&.call
      while (task = next_task)
        task.call
      end
    end
  end

  # Nil when the worker is to leave.
  def next_task
    @lock.synchronize do
      deadline = now + @keep_alive
      while @queue.empty? && !@shut_down && (@size <= @core || now < deadline)
        @changed.wait(@lock, @size > @core ? [deadline - now, 0.0].max : nil)
      end
      @size -= 1 if @queue.empty?
      @queue.shift
    end
  end

  def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
end
