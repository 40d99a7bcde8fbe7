<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>target/bayes-filter.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>src/dist/bin/bayes-filter</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/dist/bin/bayes-filter.bat</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>../../LICENSE</source>
    </file>
  </files>
</assembly>
