<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.cu2pt</groupId>
    <artifactId>cu2pt</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>cu2pt-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>cu2pt</name>
  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>io.github.cu2pt</groupId>
      <artifactId>cu2pt-jvm-shim</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- From version 4 on it lacks Xpp3Dom. -->
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.6.4</version>
    </dependency>
    <!-- The oldest Maven that the plugin serves. -->
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.8.7</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.16.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <goalPrefix>cu2pt</goalPrefix>
          <helpPackageName>io.github.cu2pt.maven</helpPackageName>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
