<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.cu2pt</groupId>
    <artifactId>cu2pt</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>cu2pt-gradle-plugin</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.github.cu2pt</groupId>
      <artifactId>cu2pt-jvm-shim</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The oldest Gradle that the plugin serves. -->
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <version>8.11.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>javax.inject</groupId>
      <artifactId>javax.inject</artifactId>
      <version>1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
