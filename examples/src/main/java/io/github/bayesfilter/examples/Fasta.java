package io.github.bayesfilter.examples;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;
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

  private int lineNumber;
  private byte[] codes = new byte[1024];
  private int length;

  private Fasta() {}

  /** Hands each sequence to a consumer. A name that ends in {@code .gz} is decompressed. */
  static void read(Path file, Consumer<Sequence> consumer) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream bytes = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      InputStream text = BOMInputStream.builder().setInputStream(bytes).get();
      new Fasta()
          .read(new BufferedReader(new InputStreamReader(text, StandardCharsets.UTF_8)), consumer);
    } catch (FileSystemException named) {
      throw named;
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private void read(BufferedReader lines, Consumer<Sequence> consumer) throws IOException {
    String name = null;
    for (String line; (line = lines.readLine()) != null; ) {
      lineNumber++;
      String text = line.strip();
      if (text.indexOf(0) >= 0) {
        throw error("this is not plain text; save it as ASCII or UTF-8");
      } else if (text.startsWith(">")) {
        finish(name, consumer);
        name = text.substring(1).strip();
      } else if (name == null) {
        // Other text here is a title, but skipping bases would lose data.
        if (PLAIN_BASES.matcher(text).matches()) {
          throw error("bases come before any header; put a line such as >name above them");
        }
      } else if (!text.startsWith(";")) {
        addBases(line);
      }
    }
    if (name == null) {
      throw new IOException("no sequence; expected a header line that starts with >");
    }
    finish(name, consumer);
  }

  private void addBases(String line) throws IOException {
    if (line.length() > MAX_BASES - length) {
      throw error("the sequence is longer than the limit of 2^30 bases");
    }
    if (length + line.length() > codes.length) {
      codes = Arrays.copyOf(codes, Math.min(MAX_BASES, length + length / 2 + line.length()));
    }
    for (int i = 0; i < line.length(); i++) {
      char letter = line.charAt(i);
      if (letter < 128 && INDEX_OF_LETTER[letter] >= 0) {
        codes[length++] = INDEX_OF_LETTER[letter];
      } else if (!Character.isWhitespace(letter) && !Character.isSpaceChar(letter)) {
        throw error("'%c' in column %d is not a nucleotide code".formatted(letter, i + 1));
      }
    }
  }

  private void finish(@Nullable String name, Consumer<Sequence> consumer) throws IOException {
    if (name != null) {
      if (length == 0) {
        throw error("the sequence '" + name + "' has no bases");
      }
      consumer.accept(new Sequence(name, Arrays.copyOf(codes, length)));
      length = 0;
    }
  }

  private IOException error(String cause) {
    return new IOException("line " + lineNumber + ": " + cause);
  }
}
