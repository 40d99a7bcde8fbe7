package io.github.bayesfilter.examples;

import io.github.bayesfilter.examples.common.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the nucleotide sequences of a FASTA file, one at a time. */
final class Fasta {
  /** The IUPAC codes, each with the bases that it stands for. */
  static final List<String> CODES =
      List.of(
          "A=A", "C=C", "G=G", "T=T", "U=T", "R=AG", "Y=CT", "S=CG", "W=AT", "K=GT", "M=AC",
          "B=CGT", "D=AGT", "H=ACT", "V=ACG", "N=ACGT");

  private static final int MAX_BASES = 1 << 30;
  private static final Pattern PLAIN_BASES = Pattern.compile("(?i)[ACGTURYSWKMBDHVN\\s]+");
  private static final byte[] INDEX_OF_LETTER = new byte[128];

  static {
    Arrays.fill(INDEX_OF_LETTER, (byte) -1);
    for (byte i = 0; i < CODES.size(); i++) {
      char letter = CODES.get(i).charAt(0);
      INDEX_OF_LETTER[letter] = i;
      INDEX_OF_LETTER[Character.toLowerCase(letter)] = i;
    }
  }

  /** A sequence, as indices into {@link #CODES}. */
  record Sequence(String name, byte[] codes) {}

  private final Consumer<Sequence> consumer;
  private @Nullable String name;
  private byte[] codes = new byte[1024];
  private int length;

  private Fasta(Consumer<Sequence> consumer) {
    this.consumer = consumer;
  }

  /** Hands each sequence to a consumer. */
  static void read(Path file, Consumer<Sequence> consumer) throws IOException {
    Fasta fasta = new Fasta(consumer);
    Text.forEachLine(file, fasta::addLine);
    if (fasta.name == null) {
      throw new IOException(file + ": no sequence; expected a header line that starts with >");
    }
    fasta.finish();
  }

  private void addLine(String line) {
    String text = line.strip();
    if (text.startsWith(">")) {
      finish();
      name = text.substring(1).strip();
    } else if (name == null) {
      // Other text here is a title, but skipping bases would lose data.
      if (PLAIN_BASES.matcher(text).matches()) {
        throw new IllegalArgumentException(
            "bases come before any header; put a line such as >name above them");
      }
    } else if (!text.startsWith(";")) {
      addBases(line);
    }
  }

  private void addBases(String line) {
    if (line.length() > MAX_BASES - length) {
      throw new IllegalArgumentException("the sequence is longer than the limit of 2^30 bases");
    }
    if (length + line.length() > codes.length) {
      codes = Arrays.copyOf(codes, Math.min(MAX_BASES, length + length / 2 + line.length()));
    }
    for (int i = 0; i < line.length(); i++) {
      char letter = line.charAt(i);
      if (letter < 128 && INDEX_OF_LETTER[letter] >= 0) {
        codes[length++] = INDEX_OF_LETTER[letter];
      } else if (!Character.isWhitespace(letter) && !Character.isSpaceChar(letter)) {
        throw new IllegalArgumentException(
            "'%c' in column %d is not a nucleotide code".formatted(letter, i + 1));
      }
    }
  }

  private void finish() {
    if (name != null) {
      if (length == 0) {
        throw new IllegalArgumentException("the sequence '" + name + "' has no bases");
      }
      consumer.accept(new Sequence(name, Arrays.copyOf(codes, length)));
      length = 0;
    }
  }
}
