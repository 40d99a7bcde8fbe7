package io.github.bayesfilter.io;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a log holds, and in which columns.
 *
 * @param channels the sensors' columns
 * @param symbols an alphabet for each channel, of which only the categorical ones are used
 * @param actions the actions' column, if there are actions
 * @param states the true states' column, if there is one
 * @param carried other columns, which are read as text
 */
public record LogLayout(
    List<Channel> channels,
    List<Alphabet> symbols,
    Optional<Names> actions,
    Optional<Names> states,
    List<String> carried) {
  /**
   * A column of names.
   *
   * @param column its name in the header
   * @param alphabet what its cells may be
   */
  public record Names(String column, Alphabet alphabet) {}

  /**
   * Returns the layout of a model's logs: its sensors' columns, and {@code action} if it has any.
   */
  public static LogLayout of(NamedModel model) {
    return new LogLayout(
        model.channels(),
        model.channels().stream().map(channel -> Alphabet.of(channel.symbols())).toList(),
        model.actions().isEmpty()
            ? Optional.empty()
            : Optional.of(new Names("action", Alphabet.of(model.actions()))),
        Optional.empty(),
        List.of());
  }

  /** Returns the names that the header must have. */
  public List<String> columns() {
    return Stream.of(
            actions.stream().map(Names::column),
            channels.stream().flatMap(channel -> channel.columns().stream()),
            states.stream().map(Names::column),
            carried.stream())
        .flatMap(names -> names)
        .distinct()
        .toList();
  }
}
