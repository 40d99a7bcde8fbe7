package io.github.bayesfilter.flink;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * What comes out of the filters. Each event goes to exactly one of the four.
 *
 * @param <E> the type of events
 * @param <R> the type of results
 * @param beliefs a result for each applied event; set the operator's parallelism or uid here
 * @param late events at or behind the watermark, or behind their key's belief
 * @param unknown events whose action or observation the model refuses
 * @param impossible events whose observation has probability zero
 */
public record FilterStreams<E, R>(
    SingleOutputStreamOperator<R> beliefs,
    DataStream<Rejected<E>> late,
    DataStream<Rejected<E>> unknown,
    DataStream<Rejected<E>> impossible) {}
