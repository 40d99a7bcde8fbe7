package io.github.bayesfilter.benchmarks;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** It lives here because this module depends on all the libraries. */
class ArchitectureTest {
  @Test
  void packagesHaveNoCycle() {
    slices()
        .matching("io.github.(**)")
        .should()
        .beFreeOfCycles()
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.github.bayesfilter"));
  }
}
