@echo off
rem Runs bayes-filter on the vector path. JAVA_HOME picks the JVM, and JAVA_OPTS adds to its options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" --add-modules=jdk.incubator.vector %JAVA_OPTS% -jar "%~dp0..\lib\bayes-filter.jar" %*
