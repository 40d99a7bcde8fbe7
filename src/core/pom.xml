<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.bayesfilter</groupId>
    <artifactId>bayes-filter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bayes-filter-core</artifactId>
  <name>bayes-filter core</name>
  <description>Beliefs, models and exact Bayes filters, with no runtime dependency.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- A `requires` would pass the incubator warning on to every modular consumer. -->
          <compilerArgs>
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>--add-reads=io.github.bayesfilter=jdk.incubator.vector</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- One JVM for each kernel path. Each fails unless it runs the path that it names. -->
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <argLine>-Dbayesfilter.expect=portable</argLine>
            </configuration>
          </execution>
          <execution>
            <id>vector</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector -Dbayesfilter.expect=vector</argLine>
              <excludedGroups>any-path</excludedGroups>
              <reportNameSuffix>vector</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>narrow-vectors</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector -XX:MaxVectorSize=32 -Dbayesfilter.expect=vector</argLine>
              <groups>conformance</groups>
              <reportNameSuffix>narrow-vectors</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>
            <option>--add-modules=jdk.incubator.vector</option>
            <option>--add-reads=io.github.bayesfilter=jdk.incubator.vector</option>
          </additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
