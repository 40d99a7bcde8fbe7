package io.github.bayesfilter.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.DefaultXYDataset;
import org.jfree.data.xy.DefaultXYZDataset;
import org.jfree.data.xy.XYDataset;

/** One panel of a picture: a heat map, lines and points, drawn in the order of the calls. */
public final class Chart {
  /** The palette of Okabe and Ito, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {
    0x0072B2, 0xD55E00, 0x009E73, 0x000000, 0xCC79A7, 0xE69F00, 0x56B4E9
  };

  private static final int DECADES = 6;

  private final String title;
  private final XYPlot plot;
  private int layers;
  private int series;

  /** Creates an empty panel. */
  public Chart(String title, String xLabel, String yLabel) {
    System.setProperty("java.awt.headless", "true");
    this.title = title;
    plot = new XYPlot(null, axis(xLabel), axis(yLabel), null);
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
  }

  private static NumberAxis axis(String label) {
    NumberAxis axis = new NumberAxis(label);
    axis.setAutoRangeIncludesZero(false);
    axis.setNumberFormatOverride(
        new DecimalFormat("0.######", DecimalFormatSymbols.getInstance(Locale.ROOT)));
    return axis;
  }

  /** Adds a line, which breaks at a NaN. */
  public Chart line(String name, double[] x, double[] y) {
    return series(name, x, y, true);
  }

  /** Adds points. */
  public Chart points(String name, double[] x, double[] y) {
    return series(name, x, y, false);
  }

  private Chart series(String name, double[] x, double[] y, boolean line) {
    DefaultXYDataset data = new DefaultXYDataset();
    data.addSeries(name, new double[][] {x, y});
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(line, !line);
    renderer.setSeriesPaint(0, new Color(COLOURS[series++ % COLOURS.length]));
    renderer.setSeriesStroke(0, new BasicStroke(1.5f));
    renderer.setSeriesShape(0, new Ellipse2D.Double(-3, -3, 6, 6));
    return layer(data, renderer);
  }

  /** Fills a rectangle with {@code values[x][y]}, shaded over six decades below the largest. */
  public Chart heatMap(double[][] values, double minX, double maxX, double minY, double maxY) {
    int rows = values[0].length;
    double width = (maxX - minX) / values.length;
    double height = (maxY - minY) / rows;
    double largest = Arrays.stream(values).flatMapToDouble(Arrays::stream).max().orElseThrow();
    double[][] cells = new double[3][values.length * rows];
    Arrays.setAll(cells[0], k -> minX + width * (Math.floorDiv(k, rows) + 0.5));
    Arrays.setAll(cells[1], k -> minY + height * (k % rows + 0.5));
    Arrays.setAll(
        cells[2], k -> Math.max(0, 1 + Math.log10(values[k / rows][k % rows] / largest) / DECADES));
    DefaultXYZDataset data = new DefaultXYZDataset();
    data.addSeries("", cells);
    LookupPaintScale scale = new LookupPaintScale(0, 1.01, Color.WHITE);
    for (int shade = 0; shade < 64; shade++) {
      float level = shade / 63f;
      scale.add(
          shade / 64.0,
          Color.getHSBColor(0.15f - 0.3f * level * level, level, 1 - 0.4f * level * level));
    }
    XYBlockRenderer renderer = new XYBlockRenderer();
    renderer.setBlockWidth(width);
    renderer.setBlockHeight(height);
    renderer.setPaintScale(scale);
    renderer.setDefaultSeriesVisibleInLegend(false);
    plot.getDomainAxis().setRange(minX, maxX);
    plot.getRangeAxis().setRange(minY, maxY);
    return layer(data, renderer);
  }

  private Chart layer(XYDataset data, XYItemRenderer renderer) {
    plot.setDataset(layers, data);
    plot.setRenderer(layers++, renderer);
    return this;
  }

  /** Writes panels of one size in pixels to a PNG file, so many to a row. */
  public static void save(Path file, List<Chart> panels, int columns, int width, int height)
      throws IOException {
    int rows = Math.ceilDiv(panels.size(), columns);
    BufferedImage image =
        new BufferedImage(columns * width, rows * height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
    for (int i = 0; i < panels.size(); i++) {
      Chart panel = panels.get(i);
      JFreeChart chart =
          new JFreeChart(
              panel.title, new Font(Font.SANS_SERIF, Font.BOLD, 14), panel.plot, panel.series > 1);
      chart.setBackgroundPaint(Color.WHITE);
      chart.draw(graphics, new Rectangle(i % columns * width, i / columns * height, width, height));
    }
    graphics.dispose();
    Files.write(file, ChartUtils.encodeAsPNG(image));
  }
}
