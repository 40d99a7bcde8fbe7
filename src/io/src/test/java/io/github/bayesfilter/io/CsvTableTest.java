package io.github.bayesfilter.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTableTest {
  private static List<Object> read(byte[] bytes, String... columns) throws IOException {
    List<Object> cells = new ArrayList<>();
    try (CsvTable table = CsvTable.open(new ByteArrayInputStream(bytes), "log", List.of(columns))) {
      table.treatEmptyRowsAs(
          columns.length == 1 ? CsvTable.EmptyRows.REFUSE : CsvTable.EmptyRows.SKIP);
      while (table.next()) {
        for (String name : columns) {
          cells.add(table.isMissing(table.column(name)) ? "-" : table.number(table.column(name)));
        }
      }
    }
    return cells;
  }

  private static List<Object> read(String text, String... columns) throws IOException {
    return read(text.getBytes(StandardCharsets.UTF_8), columns);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b\n1.5,2\n,3\n",
        "\uFEFFa;b\r\n1,5;2\r\nNA;3",
        "My log, 2026\n\nB\tA\n2\t1.5\n\n3\t\n\t\n",
        " \"a\" , \"b\" \r \"1.5\" , 2 \r,3",
        "\"a\",\"b\"\n\"7\",1.5,2\n\"9\",NA,3",
        "\"\",\"a\",\"b\"\n\"1\",1.5,2\n\"2\",NA,3",
        "a,b,\n\"1,5\",2,\n,3,,\n",
        "\"a\",\"b\",\"c\"\n\"1\",1.5,2,\n\"5\",,3,",
        "a;b\n7;1,5;2\n8;;3",
        "sep=;\na;b\n1.5;2\n;3"
      })
  void filesAsPeopleSaveThem(String text) throws IOException {
    assertThat(read(text, "a", "b")).containsExactly(1.5, 2.0, "-", 3.0);
    assertThat(read(text.replace("\uFEFF", "").getBytes(StandardCharsets.UTF_16), "a", "b"))
        .containsExactly(1.5, 2.0, "-", 3.0);
  }

  @Test
  void oneColumn() throws IOException {
    assertThat(read("a\n1,5\n\"\"\n2\n\n", "a")).containsExactly(1.5, "-", 2.0);
    assertThat(read("\"a\"\n\"1\",5\n", "a")).containsExactly(5.0);
    assertThatThrownBy(() -> read("a\n1\n\n2", "a"))
        .hasMessageContaining("line 3: the row is empty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,b/1,\"1,234\" | line 2, column b: the comma",
        "a;b/1,5;1.234 | line 2, column b: '1.234' has",
        "a,b/1,2/3,4,5 | line 3: the row has 3 cells",
        "a,b/21,5,4/21,7,4 | line 2: the row has 3 cells",
        "id,a,b/1,4,7,5/2,4,7,5 | line 2",
        "a;b/400;1.200/4;950 | line 2, column b: the point",
        "a,b,note/1,2,\"5 inch/3,4,x | line 2: a quote",
        "a,b/1,2f | line 2, column b: '2f' is not",
        "a,c/1,2 | the closest line has [a, c]",
        "a,b,B,b/1,2,3,4 | one column named b"
      })
  void whatIsAmbiguousOrWrongIsNamed(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n'), "a", "b"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(message);
  }

  @Test
  void rowsOfMissingCellsCountAtBothEndsWhenAskedFor() throws IOException {
    try (CsvTable table =
        CsvTable.open(
            new ByteArrayInputStream("a,b\n,\n1,2\n,\n,\n".getBytes(StandardCharsets.UTF_8)),
            "log",
            List.of("a"))) {
      table.treatEmptyRowsAs(CsvTable.EmptyRows.MISSING);
      List<String> cells = new ArrayList<>();
      while (table.next()) {
        cells.add(table.line() + ":" + table.text(0));
      }
      assertThat(cells).containsExactly("2:", "3:1", "4:", "5:");
    }
    assertThat(read("a;b;°C\n26.272;2;x\n1.5;3;é".getBytes(StandardCharsets.ISO_8859_1), "a", "b"))
        .containsExactly(26.272, 2.0, 1.5, 3.0);
  }
}
